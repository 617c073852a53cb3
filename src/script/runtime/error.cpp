#include "runtime/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <mqport/hresult.hpp>

#include "engine/passwords.hpp"
#include "platform/stack.hpp"
#include "runtime/text.hpp"
#include "script/run.hpp"

namespace mqport::script {
namespace {

struct FaultWords {
    Fault fault;
    const char* words;
    HRESULT com_codes[2] = {};
};

constexpr FaultWords fault_words[] = {
    {Fault::invalid_argument, "Invalid procedure call or argument", {E_INVALIDARG}},
    {Fault::overflow, "Overflow", {DISP_E_OVERFLOW}},
    {Fault::out_of_memory, "Out of memory", {E_OUTOFMEMORY}},
    {Fault::subscript, "Subscript out of range", {DISP_E_BADINDEX}},
    {Fault::fixed_array, "This array is fixed or temporarily locked"},
    {Fault::division_by_zero, "Division by zero"},
    {Fault::type_mismatch, "Type mismatch", {DISP_E_TYPEMISMATCH}},
    {Fault::string_space, "Out of string space"},
    {Fault::resume_without_error, "Resume without error"},
    {Fault::stack_space, "Out of stack space"},
    {Fault::file_not_found, "File not found"},
    {Fault::file_mode, "Bad file mode"},
    {Fault::device, "Device I/O error"},
    {Fault::file_exists, "File already exists"},
    {Fault::end_of_file, "Input past end of file"},
    {Fault::permission, "Permission denied", {E_ACCESSDENIED}},
    {Fault::path_not_found, "Path not found"},
    {Fault::invalid_null, "Invalid use of Null"},
    {Fault::object_required, "Object required"},
    {Fault::cannot_create, "ActiveX component can't create object", {REGDB_E_CLASSNOTREG}},
    {Fault::no_interface, "Class doesn't support Automation", {E_NOINTERFACE}},
    {Fault::no_member,
     "Object doesn't support this property or method",
     {DISP_E_UNKNOWNNAME, DISP_E_MEMBERNOTFOUND}},
    {Fault::no_action, "Object doesn't support this action", {E_NOTIMPL}},
    {Fault::named_argument, "Named argument not found", {DISP_E_PARAMNOTFOUND}},
    {Fault::not_optional, "Argument not optional", {DISP_E_PARAMNOTOPTIONAL}},
    {Fault::argument_count,
     "Wrong number of arguments or invalid property assignment",
     {DISP_E_BADPARAMCOUNT}},
    {Fault::not_collection, "Object not a collection"},
    {Fault::duplicate_key, "This key is already associated with an element of this collection"},
    {Fault::undefined_variable, "Variable is undefined"},
    {Fault::illegal_assignment, "Illegal assignment"},
    {Fault::syntax, "Syntax error"},
    {Fault::name_redefined, "Name redefined"},
    {Fault::element_not_found, "Element not found"},
};

/// A script's text must not drive the terminal. One character stays one, so that the caret lines up.
std::string printable(std::wstring_view text) {
    std::wstring safe{text};
    for (wchar_t& c : safe) {
        if (c == L'\t' || c == L'\r' || c == L'\n') c = L' ';
        if (c < L' ' || (c >= 0x7F && c < 0xA0)) c = L'\uFFFD';
    }
    return to_utf8(safe);
}

/// Only within string literals, since a variable may be called password. Every column keeps its place.
std::wstring with_passwords_starred(std::wstring_view line) {
    std::wstring shown{line};
    std::string ascii;
    for (const wchar_t character : line) ascii += character < 0x80 ? static_cast<char>(character) : '_';
    for (std::size_t open = ascii.find('"'); open != std::string::npos;) {
        const std::size_t close = std::min(ascii.find('"', open + 1), ascii.size());
        const std::string_view so_far = std::string_view{ascii}.substr(0, close);
        for (auto found = engine::find_password(so_far, open + 1); found;
             found = engine::find_password(so_far, found->end))
            std::fill_n(&shown[found->begin], found->end - found->begin, L'*');
        open = ascii.find('"', close + 1);
    }
    return shown;
}

std::string excerpt(std::wstring_view source, Position at) {
    constexpr std::size_t reach = 100;
    for (int line = 1; line < at.line && !source.empty(); ++line)
        source.remove_prefix(std::min(source.find(L'\n'), source.size() - 1) + 1);
    source = source.substr(0, source.find(L'\n'));
    if (source.empty()) return {};
    const std::size_t caret = std::min<std::size_t>(at.column - 1, source.size());
    const std::size_t skipped = caret > reach ? caret - reach : 0;
    return fmt::format("    {}\n    {}^\n",
                       printable(with_passwords_starred(source).substr(skipped, 2 * reach)),
                       std::string(caret - skipped, ' '));
}

}  // namespace

Error make_error(Fault fault, std::string_view detail, Position at) {
    const HRESULT code = error_code(static_cast<LONG>(fault));
    return {code, fmt::format("{}: {}", error_words(code), detail),
            fault == Fault::syntax ? "VBScript compilation error" : "VBScript runtime error", at};
}

void fail(Fault fault, std::string_view detail, Position at) { throw make_error(fault, detail, at); }

void unsupported(std::string_view feature, std::string_view remedy, Position at, Fault fault) {
    throw Error{error_code(static_cast<LONG>(fault)),
                fmt::format("{} is not supported by mqport. {}", feature, remedy), "mqport", at, true};
}

void require_stack_space(Position at) {
    constexpr std::size_t reserve = std::size_t{256} << 10;
    if (platform::stack_left() > reserve) return;
    fail(Fault::stack_space, "calls nest too deeply. Look for endless recursion, or raise ulimit -s.", at);
}

LONG error_number(HRESULT code) {
    if (code == S_OK) return 0;
    if (code == error_code(HRESULT_CODE(code))) return HRESULT_CODE(code);
    for (const FaultWords& row : fault_words) {
        if (row.com_codes[0] == code || row.com_codes[1] == code) return static_cast<LONG>(row.fault);
    }
    return code;
}

LONG Error::number() const { return given_number != 0 ? given_number : error_number(code); }

HRESULT error_code(LONG number) {
    return number > 0 && number <= 0xFFFF ? MAKE_HRESULT(SEVERITY_ERROR, FACILITY_CONTROL, number) : number;
}

const char* language_error_words(int number) {
    for (const FaultWords& row : fault_words) {
        if (static_cast<int>(row.fault) == number) return row.words;
    }
    return nullptr;
}

std::string error_words(HRESULT code) {
    if (const char* words = language_error_words(error_number(code))) return words;
    const std::string name = hresult_name(code);
    return name.empty() ? "Unknown runtime error" : name;
}

std::string report(const Error& error, std::string_view severity, std::string_view file,
                   std::wstring_view source) {
    std::string name = hresult_name(error.code);
    if (name.empty()) name = fmt::format("Err.Number {}", error.number());
    const bool is_placed = error.at.line != 0;
    const std::string place = is_placed ? fmt::format(":{}:{}", error.at.line, error.at.column) : "";
    const std::string heading = fmt::format("{}{}: {}: {} (0x{:08X}): {}", file, place, severity, name,
                                            static_cast<std::uint32_t>(error.code), error.description);
    return printable(from_utf8(engine::without_passwords(heading))) + '\n' +
           (is_placed ? excerpt(source, error.at) : "");
}

}  // namespace mqport::script
