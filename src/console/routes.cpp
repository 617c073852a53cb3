#include "routes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "../cli/queues.hpp"
#include "../cli/text.hpp"
#include "answering.hpp"
#include "engine/passwords.hpp"

namespace mqport::console {
namespace {

/// Empty if the command has no such parameter. An argument is like an option that takes a value.
std::optional<cli::Option> declared_parameter(const cli::Command& command, const std::string& name) {
    for (const cli::Argument& argument : command.arguments) {
        const bool is_first = &argument == &command.arguments.front();
        if (is_first ? name == "queue" : cli::upper_case(name) == argument.name)
            return cli::Option{argument.name, argument.name, argument.help};
    }
    const auto option = std::ranges::find(command.options, "--" + name, &cli::Option::name);
    return option != command.options.end() ? std::optional{*option} : std::nullopt;
}

Refusal refusal_with(int status, std::string_view sentence) {
    return {status, {{"error", engine::without_passwords(sentence)}}};
}

}  // namespace

cli::Invocation invocation_of(const Request& request, cli::Command command,
                              const std::vector<cli::Option>& more_options) {
    command.options.insert(command.options.end(), more_options.begin(), more_options.end());
    cli::Invocation given;
    for (const auto& item : request.parameters.items()) {
        const Json& value = item.value();
        const auto parameter = declared_parameter(command, item.key());
        if (!parameter) {
            throw cli::UsageError{
                fmt::format("There is no parameter \"{}\". Leave it out.", cli::abridged(item.key()))};
        }
        const bool is_flag = parameter->value_name == nullptr;
        if (is_flag ? !value.is_boolean() : !value.is_string() && !value.is_number()) {
            throw cli::UsageError{fmt::format("\"{}\" is of the wrong type. Give {}.", item.key(),
                                              is_flag ? "true or false" : "a string or a number")};
        }
        if (!is_flag || value.get<bool>())
            given.set(parameter->name, {value.is_string() ? value.get<std::string>() : value.dump()});
    }
    return given;
}

cli::Invocation invocation_on_queue(const Request& request, const std::vector<cli::Option>& options) {
    return invocation_of(
        request,
        {.name = "", .summary = "", .arguments = {cli::queue_argument}, .example = "", .run = nullptr},
        options);
}

std::vector<Route> all_routes() {
    std::vector<Route> all;
    for (const auto& some : {queue_routes(), message_routes(), change_routes()})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

Refusal current_refusal() {
    constexpr int bad_request = 400, not_found = 404, conflict = 409, internal_error = 500;
    try {
        throw;
    } catch (const cli::UsageError& error) {
        return refusal_with(bad_request, error.what());
    } catch (const _com_error& error) {
        const HRESULT code = error.Error();
        const bool is_gone = code == MQ_ERROR_QUEUE_NOT_FOUND || code == MQ_ERROR_QUEUE_DELETED ||
                             code == MQ_ERROR_MESSAGE_NOT_FOUND;
        return refusal_with(is_gone ? not_found : conflict, cli::describe(error));
    } catch (const std::runtime_error& error) {
        return refusal_with(conflict, error.what());
    } catch (const std::exception& error) {
        return refusal_with(internal_error, error.what());
    }
}

}  // namespace mqport::console
