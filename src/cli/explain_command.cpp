#include <fmt/core.h>

#include <mqport/hresult.hpp>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "message_classes.hpp"
#include "output.hpp"
#include "results.hpp"
#include "script/run.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

std::optional<HRESULT> code_in_base(std::string_view digits, int base) {
    const auto value = parse_integer<std::int64_t>(digits, base);
    if (!value || *value < INT32_MIN || *value > UINT32_MAX) return std::nullopt;
    return static_cast<HRESULT>(*value);
}

std::optional<HRESULT> parse_code(const std::string& code) {
    // C and Visual Basic each have a prefix for hex, and a suffix for a long.
    if (code.starts_with("0X") || code.starts_with("&H"))
        return code_in_base(code.substr(2, code.find_last_not_of("L&") - 1), 16);
    // Windows Script Host prints hex with no prefix. No result has eight digits in decimal.
    if (const auto number = code_in_base(code, code.size() == 8 && code.front() != '-' ? 16 : 10))
        return number;
    const auto named = admin::result_named(code);
    return named ? named : admin::result_named("MQ_ERROR_" + code);
}

std::string sentence_for(HRESULT code) {
    if (const char* meaning = meaning_of(code)) return meaning;
    const std::string general = _com_error{code}.ErrorMessage();
    const bool is_placeholder =
        general.starts_with("Unknown error") || general.starts_with("IDispatch error");
    return is_placeholder ? "It is a result of COM, and not particular to MSMQ." : general + ".";
}

int print_explanation(const Invocation& given, const std::string& name, const std::string& hex, int number,
                      const std::string& sentence) {
    if (given.json()) {
        print_json({{"Name", name}, {"Hex", hex}, {"Number", number}, {"Description", sentence}});
    } else {
        print_table({{name, hex, std::to_string(number)}});
        print_table({{sentence}});
    }
    return exit_success;
}

int explain_class(const Invocation& given, const NamedClass& named) {
    return print_explanation(given, fmt::format("MQMSG_CLASS_{}", named.name),
                             fmt::format("0x{:04X}", named.number), named.number, named.sentence);
}

int explain(const Invocation& given) {
    const std::string text = given.text("CODE");
    auto code = parse_code(upper_case(trimmed(text)));
    if (!code) {
        if (const NamedClass* named = class_named(trimmed(text))) return explain_class(given, *named);
        throw UsageError{
            fmt::format("\"{}\" is not an HRESULT or a message class. Write one as 0xC00E0003, -1072824317, "
                        "MQ_ERROR_QUEUE_NOT_FOUND or NACK_RECEIVE_TIMEOUT.",
                        abridged(text))};
    }
    std::string name = hresult_name(*code);
    std::string sentence = sentence_for(*code);
    // A script's own error, as Err.Number shows it or as mqport run reports it.
    const int number = HRESULT_CODE(*code);
    const HRESULT in_script = MAKE_HRESULT(SEVERITY_ERROR, FACILITY_CONTROL, number);
    if (const char* words = script::language_error_words(number);
        words && (*code == number || *code == in_script)) {
        code = in_script;
        name = fmt::format("Err.Number {}", number);
        sentence = fmt::format("{}. It is an error of VBScript, and not of MSMQ.", words);
    }
    const std::string hex = fmt::format("0x{:08X}", static_cast<ULONG>(*code));
    if (name.empty()) {
        if (const NamedClass* named = class_numbered(*code)) return explain_class(given, *named);
        throw std::runtime_error{
            fmt::format("{} ({}) is not a result of MSMQ, or a common one of COM. Check where it came from.",
                        hex, *code)};
    }
    return print_explanation(given, name, hex, *code, sentence);
}

}  // namespace

Command explain_command() {
    return {
        .name = "explain",
        .summary = "Say what an HRESULT or a message class means",
        .arguments = {{"CODE", "In hex, in signed decimal, or by name"}},
        .example =
            "mqport explain 0xC00E0003\nmqport explain -1072824317\nmqport explain MQ_ERROR_QUEUE_NOT_FOUND\n"
            "mqport explain NACK_RECEIVE_TIMEOUT",
        .run = explain,
    };
}

}  // namespace mqport::cli
