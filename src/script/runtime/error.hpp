// Errors as a script sees them.
#pragma once

#include <winerror.h>

#include <compare>
#include <string>
#include <string_view>

namespace mqport::script {

/// Both count from 1. Line 0 means that the place is not known yet.
struct Position {
    int line = 0;
    int column = 0;

    auto operator<=>(const Position&) const = default;
};

/// VBScript's own error numbers.
enum class Fault {
    invalid_argument = 5,
    overflow = 6,
    out_of_memory = 7,
    subscript = 9,
    fixed_array = 10,
    division_by_zero = 11,
    type_mismatch = 13,
    string_space = 14,
    cannot_perform = 17,
    resume_without_error = 20,
    stack_space = 28,
    file_name = 52,
    file_not_found = 53,
    file_mode = 54,
    device = 57,
    file_exists = 58,
    disk_full = 61,
    end_of_file = 62,
    too_many_files = 67,
    permission = 70,
    path_not_found = 76,
    object_not_set = 91,
    invalid_null = 94,
    object_required = 424,
    cannot_create = 429,
    no_interface = 430,
    no_member = 438,
    no_action = 445,
    locale = 447,
    named_argument = 448,
    not_optional = 449,
    argument_count = 450,
    not_collection = 451,
    duplicate_key = 457,
    undefined_variable = 500,
    illegal_assignment = 501,
    unqualified_reference = 505,
    undefined_class = 506,
    syntax = 1002,
    expected_name = 1010,
    expected_expression = 1023,
    expected_statement = 1024,
    expected_statement_end = 1025,
    invalid_character = 1032,
    unterminated_string = 1033,
    loop_without_do = 1038,
    invalid_exit = 1039,
    name_redefined = 1041,
    expected_constant = 1045,
    second_default = 1052,
    default_not_get = 1058,
    pattern_syntax = 5017,
    pattern_quantifier = 5018,
    pattern_bracket = 5019,
    pattern_parenthesis = 5020,
    pattern_range = 5021,
    element_not_found = 32811,
};

struct Error {
    HRESULT code = S_OK;
    std::string description{};
    std::string source{};
    Position at{};
    bool is_unsupported = false;  ///< Windows could have done it.
    LONG given_number = 0;        ///< What the script gave Err, which is never translated.

    /// What Err.Number shows.
    [[nodiscard]] LONG number() const;
};

/// What WScript.Quit throws. On Error does not see it.
struct Quit {
    int code = 0;
};

/// An error of the language: the fault's usual words, then `detail`.
Error make_error(Fault fault, std::string_view detail, Position at = {});
[[noreturn]] void fail(Fault fault, std::string_view detail, Position at = {});
/// A syntax error that has a number of its own.
[[noreturn]] void fail_syntax(Fault fault, std::string_view detail, Position at);
[[noreturn]] void unsupported(std::string_view feature, std::string_view remedy, Position at = {},
                              Fault fault = Fault::no_action);

/// Raises "Out of stack space" while there is still room for a call to an object.
void require_stack_space(Position at = {});

/// The code for an Err.Number.
HRESULT error_code(LONG number);
/// The usual words for a code.
std::string error_words(HRESULT code);

/// "file:line:column: severity: NAME (0x...): sentence", then the line of `source` and a caret.
std::string report(const Error& error, std::string_view severity, std::string_view file,
                   std::wstring_view source);

}  // namespace mqport::script
