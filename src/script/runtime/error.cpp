#include "runtime/error.hpp"

#include <fmt/core.h>

#include <mqport/hresult.hpp>

#include "platform/stack.hpp"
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
    {Fault{55}, "File already open"},
    {Fault::device, "Device I/O error"},
    {Fault::file_exists, "File already exists"},
    {Fault::disk_full, "Disk full"},
    {Fault::end_of_file, "Input past end of file"},
    {Fault::too_many_files, "Too many files"},
    {Fault{68}, "Device unavailable"},
    {Fault::permission, "Permission denied", {E_ACCESSDENIED}},
    {Fault{71}, "Disk not ready"},
    {Fault{74}, "Can't rename with different drive"},
    {Fault{75}, "Path/File access error"},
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
    {Fault{507}, "An exception occurred"},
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

/// Err.Number for a code. COM's general failures become VBScript's small numbers.
LONG error_number(HRESULT code) {
    if (code == S_OK) return 0;
    if (code == error_code(HRESULT_CODE(code))) return HRESULT_CODE(code);
    for (const FaultWords& row : fault_words) {
        if (row.com_codes[0] == code || row.com_codes[1] == code) return static_cast<LONG>(row.fault);
    }
    return code;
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

}  // namespace mqport::script
