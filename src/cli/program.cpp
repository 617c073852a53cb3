#include "program.hpp"

#include <comdef.h>

#include "admin/admin.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "completion.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "results.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

void choose_store(const Command& command, const Invocation& given) {
    const std::string store = given.text("--store");
    // Most likely an unset shell variable, which must not mean the default store.
    if (store.find_first_not_of(" \t\r\n") == std::string::npos)
        throw UsageError{"--store is empty. Name a store."};
    platform::set_environment_variable("MQPORT_STORE", store);

    if (command.needs_no_new_store != nullptr && command.needs_no_new_store(given) &&
        admin::would_create_store()) {
        complain("There is no store \"" + abridged(store) + "\", so it is read as empty. Check the name.");
        platform::set_environment_variable("MQPORT_STORE", ":memory:");
    }
}

int carry_out(const Request& request) {
    if (request.command == nullptr) {
        print(request.answer);
        return exit_success;
    }
    if (request.invocation.has("--store")) choose_store(*request.command, request.invocation);
    check(CoInitializeEx(nullptr, COINIT_MULTITHREADED));
    return request.command->run(request.invocation);
}

}  // namespace

int run_program(std::vector<std::string> words) {
    try {
        platform::reserve_standard_streams();
        watch_for_interruption();
        const std::vector<Command> commands = all_commands();
        if (words.size() == 4 && words[0] == completion_request) {
            print(completions_at({.before = words[1], .after = words[2], .replaced = words[3]}, commands));
            return exit_success;
        }
        return carry_out(parse_command_line(commands, std::move(words)));
    } catch (const Interrupted&) {
        std::fflush(nullptr);
        platform::exit_by_caught_signal();
    } catch (const UsageError& error) {
        complain(error.what());
        return exit_usage;
    } catch (const _com_error& error) {
        complain(describe(error));
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return exit_failure;
}

}  // namespace mqport::cli
