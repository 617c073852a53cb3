// Functions that reach outside the script.
#include <fmt/core.h>

#include "builtins/builtins.hpp"
#include "host/host.hpp"

namespace mqport::script {
namespace {

/// A dialog box breaks its lines at CR as well.
void print_prompt(const Host& host, const Text& prompt) {
    std::wstring lines{prompt.view()};
    end_lines_with_lf(lines);
    host.console.output(to_utf8(lines) + '\n');
}

/// Nothing at the end of the input. At a terminal, handlers run until the line has been typed.
std::optional<std::wstring> read_answer(Host& host) {
    while (host.console.has_typed_line && host.events.can_run() && !host.console.has_typed_line()) {
        host.events.run_for(std::chrono::milliseconds{50});
        host.throw_if_interrupted();
    }
    return host.input->at_end() ? std::nullopt : std::optional{host.input->read_line()};
}

/// Guessing would answer Yes to "Purge every queue?", so a choice is read from standard input.
LONG ask_for_button(Host& host, std::string_view offered) {
    const Signature buttons{{}, offered};
    host.console.errors(fmt::format("Answer one of: {}\n", offered));
    const std::string answer = to_utf8(read_answer(host).value_or(L""));
    for (std::size_t i = 0; !answer.empty() && !buttons.name_of(i).empty(); ++i) {
        if (is_same_name(buttons.name_of(i).substr(0, answer.size()), answer))
            return static_cast<LONG>(*position_in("OK Cancel Abort Retry Ignore Yes No", buttons.name_of(i)) +
                                     1);
    }
    fail(Fault::invalid_argument, fmt::format("MsgBox read {} from standard input, and needs one of: {}.",
                                              quote(from_utf8(answer)), offered));
}

LONG message_box(Host& host, Args a) {
    constexpr std::string_view choices[] = {"OK Cancel", "Abort Retry Ignore", "Yes No Cancel", "Yes No",
                                            "Retry Cancel"};
    constexpr int most_event_rounds = 10000;
    const std::size_t buttons = a.whole(1) & 0xF;
    if (buttons > std::size(choices)) a.refuse(1, "a sum of constants such as vbYesNo and vbQuestion");
    print_prompt(host, a.text(0));
    host.events.catch_up(most_event_rounds);
    if (buttons != 0) return ask_for_button(host, choices[buttons - 1]);
    // A listener shows a box to stay alive, so a person must be able to keep it open.
    if (host.console.has_typed_line && host.events.can_run()) {
        host.console.errors("Handling events. Press Enter to go on.\n");
        read_answer(host);
    }
    return 1;
}

Value input_box(Host& host, Args a) {
    print_prompt(host, a.text(0));
    const auto answer = read_answer(host);
    if (!answer) return {};
    return answer->empty() && a.has(2) ? Value{a.text(2)} : Value{*answer};
}

Value create_local_object(Host& host, Args a) {
    if (a.has(1) && !a.utf8(1).empty())
        unsupported("Creating an object on a named computer", "Leave the name out.", {},
                    Fault::cannot_create);
    return host.create_object(a.utf8(0));
}

}  // namespace

std::span<const Builtin> host_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"CreateObject", "Class ServerName?", values, calls<create_local_object>},
        {"MsgBox", "Prompt Buttons? Title? HelpFile? Context?", values, calls<message_box>},
        {"InputBox", "Prompt Title? Default? XPos? YPos? HelpFile? Context?", values, calls<input_box>},
        {"Err", "", values, [](Host& host, Args) { return host.err; }},
        {"WScript", "", values, [](Host& host, Args) { return host.wscript; }},
        {"WSH", "", values, [](Host& host, Args) { return host.wscript; }},
        {"Response", "", values, [](Host& host, Args) { return make_response(host); }},
        {"Server", "", values, [](Host& host, Args) { return make_server(host); }},
        // With no debugger, it does nothing on Windows either.
        {"Stop", "", values, [](Args) { return Value{}; }},
    };
    return table;
}

}  // namespace mqport::script
