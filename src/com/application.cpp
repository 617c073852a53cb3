#include "application.hpp"

#include <fmt/core.h>

#include "engine/catalog.hpp"
#include "engine/engine.hpp"
#include "engine/management.hpp"
#include "interop/guid.hpp"
#include "interop/version.hpp"

namespace mqport::com {

void Application::require_no_machine(const char* property) const {
    // [MC-MQAC] 3.2.4.2.3 to 3.2.4.2.6.
    if (!machine_.empty()) {
        throw Failure{MQ_ERROR_INVALID_PARAMETER,
                      fmt::format("{} cannot be read while Machine is set to {}. Use an MSMQApplication "
                                  "whose Machine is not set.",
                                  property, engine::quote(machine_))};
    }
}

HRESULT Application::MachineIdOfMachineName(BSTR name, BSTR* out) noexcept {
    return retval(out, [&] { return computer_.engine_named(interop::text_of(name))->computer_id().text(); });
}

HRESULT Application::MachineNameOfMachineId(BSTR id, BSTR* out) noexcept {
    return retval(out, [&] {
        const engine::Text text = interop::text_of(id);
        const auto guid = text.starts_with(u'{') ? interop::parse_braced(text) : engine::Guid::parse(text);
        if (!guid) {
            throw Failure{
                MQ_ERROR_INVALID_PARAMETER,
                fmt::format(
                    "{} is not a GUID. Pass one that MachineIdOfMachineName or SourceMachineGuid gave.",
                    engine::quote(text))};
        }
        return engine::computer_settings(*computer_.engine_with_id(*guid)).name;
    });
}

HRESULT Application::RegisterCertificate(VARIANT* /*flags*/, VARIANT* /*certificate*/) noexcept {
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION,
                  "No certificate can be registered, because signing is not supported. Remove the call, and "
                  "send with AuthLevel MQMSG_AUTH_LEVEL_NONE.");
}

HRESULT Application::get_MSMQVersionMajor(SHORT* out) noexcept {
    return get(out, [&] {
        require_no_machine("MSMQVersionMajor");
        return interop::msmq_major_version;
    });
}

HRESULT Application::get_MSMQVersionMinor(SHORT* out) noexcept {
    return get(out, [&] {
        require_no_machine("MSMQVersionMinor");
        return interop::msmq_minor_version;
    });
}

HRESULT Application::get_MSMQVersionBuild(SHORT* out) noexcept {
    return get(out, [&] {
        require_no_machine("MSMQVersionBuild");
        return interop::msmq_build;
    });
}

HRESULT Application::get_IsDsEnabled(VARIANT_BOOL* out) noexcept {
    return get(out, [&] {
        require_no_machine("IsDsEnabled");
        return VARIANT_TRUE;
    });
}

HRESULT Application::get_ActiveQueues(VARIANT* out) noexcept {
    return get(out, [&] {
        std::vector<engine::Text> names;
        for (engine::QueueStatus& queue : engine::all_queue_statuses(*queue_manager())) {
            if (queue.is_active) names.push_back(std::move(queue.format_name));
        }
        return string_array(names);
    });
}

HRESULT Application::get_PrivateQueues(VARIANT* out) noexcept {
    return get(out, [&] {
        std::vector<engine::Text> names;
        for (engine::QueueDescription& queue : engine::list_queues(*queue_manager())) {
            if (queue.is_private) names.push_back(std::move(queue.path_name));
        }
        return string_array(names);
    });
}

HRESULT Application::get_DirectoryServiceServer(BSTR* out) noexcept {
    // Each computer holds its own directory.
    return get(out, [&] { return uR"(\\)" + engine::computer_settings(*queue_manager()).name; });
}

HRESULT Application::get_IsConnected(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(engine::computer_settings(*queue_manager()).connected); });
}

HRESULT Application::get_BytesInAllQueues(VARIANT* out) noexcept {
    return get(out, [&] { return Variant{ULONGLONG{engine::bytes_in_all_queues(*queue_manager())}}; });
}

HRESULT Application::get_Machine(BSTR* out) noexcept {
    return get(
        out, [&] { return machine_.empty() ? engine::computer_settings(*queue_manager()).name : machine_; });
}

HRESULT Application::put_Machine(BSTR value) noexcept {
    return change([&] { machine_ = interop::text_of(value); });
}

HRESULT Application::Connect() noexcept {
    return change([&] { engine::set_connected(*queue_manager(), true); });
}

HRESULT Application::Disconnect() noexcept {
    return change([&] { engine::set_connected(*queue_manager(), false); });
}

HRESULT Application::Tidy() noexcept {
    return change([&] { engine::tidy(*queue_manager()); });
}

}  // namespace mqport::com
