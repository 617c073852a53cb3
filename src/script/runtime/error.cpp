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

/// Those without a name come only from Err.Raise.
constexpr FaultWords fault_words[] = {
    {Fault::invalid_argument, "Invalid procedure call or argument", {E_INVALIDARG}},
    {Fault::overflow, "Overflow", {DISP_E_OVERFLOW}},
    {Fault::out_of_memory, "Out of memory", {E_OUTOFMEMORY}},
    {Fault::subscript, "Subscript out of range", {DISP_E_BADINDEX}},
    {Fault::fixed_array, "This array is fixed or temporarily locked"},
    {Fault::division_by_zero, "Division by zero"},
    {Fault::type_mismatch, "Type mismatch", {DISP_E_TYPEMISMATCH}},
    {Fault::string_space, "Out of string space"},
    {Fault::cannot_perform, "Can't perform requested operation"},
    {Fault::resume_without_error, "Resume without error"},
    {Fault::stack_space, "Out of stack space"},
    {Fault{35}, "Sub or Function not defined"},
    {Fault{48}, "Error in loading DLL"},
    {Fault{51}, "Internal error"},
    {Fault::file_name, "Bad file name or number"},
    {Fault::file_not_found, "File not found"},
    {Fault::file_mode, "Bad file mode"},
    {Fault::file_open, "File already open"},
    {Fault::device, "Device I/O error"},
    {Fault::file_exists, "File already exists"},
    {Fault::disk_full, "Disk full"},
    {Fault::end_of_file, "Input past end of file"},
    {Fault::too_many_files, "Too many files"},
    {Fault::no_device, "Device unavailable"},
    {Fault::permission, "Permission denied", {E_ACCESSDENIED}},
    {Fault{71}, "Disk not ready"},
    {Fault::other_drive, "Can't rename with different drive"},
    {Fault::file_access, "Path/File access error"},
    {Fault::path_not_found, "Path not found"},
    {Fault::object_not_set, "Object variable not set"},
    {Fault{92}, "For loop not initialized"},
    {Fault::invalid_null, "Invalid use of Null"},
    {Fault{322}, "Can't create necessary temporary file"},
    {Fault::object_required, "Object required"},
    {Fault::cannot_create, "ActiveX component can't create object", {REGDB_E_CLASSNOTREG}},
    {Fault::no_interface, "Class doesn't support Automation", {E_NOINTERFACE}},
    {Fault{432}, "File name or class name not found during Automation operation"},
    {Fault::no_member,
     "Object doesn't support this property or method",
     {DISP_E_UNKNOWNNAME, DISP_E_MEMBERNOTFOUND}},
    {Fault{440}, "Automation error"},
    {Fault::no_action, "Object doesn't support this action", {E_NOTIMPL}},
    {Fault{446}, "Object doesn't support named arguments"},
    {Fault::locale, "Object doesn't support current locale setting"},
    {Fault::named_argument, "Named argument not found", {DISP_E_PARAMNOTFOUND}},
    {Fault::not_optional, "Argument not optional", {DISP_E_PARAMNOTOPTIONAL}},
    {Fault::argument_count,
     "Wrong number of arguments or invalid property assignment",
     {DISP_E_BADPARAMCOUNT}},
    {Fault::not_collection, "Object not a collection"},
    {Fault{453}, "Specified DLL function not found"},
    {Fault{455}, "Code resource lock error"},
    {Fault::duplicate_key, "This key is already associated with an element of this collection"},
    {Fault{458}, "Variable uses an Automation type not supported in VBScript"},
    {Fault{462}, "The remote server machine does not exist or is unavailable"},
    {Fault{481}, "Invalid picture"},
    {Fault::undefined_variable, "Variable is undefined"},
    {Fault::illegal_assignment, "Illegal assignment"},
    {Fault{502}, "Object not safe for scripting"},
    {Fault{503}, "Object not safe for initializing"},
    {Fault{504}, "Object not safe for creating"},
    {Fault::unqualified_reference, "Invalid or unqualified reference"},
    {Fault::undefined_class, "Class not defined"},
    {Fault::exception, "An exception occurred"},
    {Fault::syntax, "Syntax error"},
    {Fault::name_redefined, "Name redefined"},
    {Fault{5016}, "Regular Expression object expected"},
    {Fault::pattern_syntax, "Syntax error in regular expression"},
    {Fault::pattern_quantifier, "Unexpected quantifier"},
    {Fault::pattern_bracket, "Expected ']' in regular expression"},
    {Fault::pattern_parenthesis, "Expected ')' in regular expression"},
    {Fault::pattern_range, "Invalid range in character set"},
    {Fault::element_not_found, "Element not found"},
};

const char* words_of(Fault fault) {
    for (const FaultWords& row : fault_words) {
        if (row.fault == fault) return row.words;
    }
    return nullptr;
}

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

void fail_syntax(Fault fault, std::string_view detail, Position at) {
    Error error = make_error(Fault::syntax, detail, at);
    error.code = error_code(static_cast<LONG>(fault));
    throw std::move(error);
}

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
    const auto fault = static_cast<Fault>(number);
    const char* words = words_of(fault);
    return !words && fault > Fault::syntax && fault <= Fault::default_not_get ? words_of(Fault::syntax)
                                                                              : words;
}

std::string error_words(HRESULT code) {
    if (const char* words = words_of(static_cast<Fault>(error_number(code)))) return words;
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
