// Reading the state of computers and of their active queues, and acting on them.
#include "engine/names.hpp"
#include "interop/computer.hpp"
#include "interop/guid.hpp"
#include "interop/text.hpp"
#include "management_properties.hpp"

namespace mqport::capi {
namespace {

using engine::Engine;

std::shared_ptr<Engine> computer_named(LPCWSTR name) {
    return interop::Computer::current().engine_named(optional_text(name));
}

bool is_word(engine::TextView text, const wchar_t* constant) {
    return engine::fold_case(engine::trim(text)) == interop::to_text(constant);
}

/// The format name after "QUEUE=", or nothing for "MACHINE".
std::optional<engine::Text> managed_queue_in(LPCWSTR object) {
    const engine::Text text = required_text(object, "the object's name");
    if (is_word(text, MO_MACHINE_TOKEN)) return std::nullopt;
    const std::size_t equals = text.find(u'=');
    if (equals == engine::Text::npos || !is_word(text.substr(0, equals), MO_QUEUE_TOKEN)) {
        fail(MQ_ERROR_INVALID_PARAMETER, "{} cannot be managed. Pass MACHINE, or QUEUE= and a format name.",
             engine::quote(text));
    }
    return text.substr(equals + 1);
}

void act_on_computer(Engine& computer, engine::TextView action) {
    if (is_word(action, MACHINE_ACTION_CONNECT)) return engine::set_connected(computer, true);
    if (is_word(action, MACHINE_ACTION_DISCONNECT)) return engine::set_connected(computer, false);
    if (is_word(action, MACHINE_ACTION_TIDY)) return engine::tidy(computer);
    fail(MQ_ERROR_INVALID_PARAMETER, "{} is not an action on a computer. Use CONNECT, DISCONNECT or TIDY.",
         engine::quote(action));
}

void act_on_queue(Engine& computer, engine::TextView queue, engine::TextView action) {
    if (is_word(action, QUEUE_ACTION_PAUSE)) return engine::pause_queue(computer, queue);
    if (is_word(action, QUEUE_ACTION_RESUME)) return engine::resume_queue(computer, queue);
    if (is_word(action, QUEUE_ACTION_EOD_RESEND)) return engine::resend(computer, queue);
    fail(MQ_ERROR_INVALID_PARAMETER, "{} is not an action on a queue. Use PAUSE, RESUME or EOD_RESEND.",
         engine::quote(action));
}

}  // namespace
}  // namespace mqport::capi

using namespace mqport;
using namespace mqport::capi;

HRESULT MQMgmtGetInfo(LPCWSTR computer, LPCWSTR object, MQMGMTPROPS* properties) noexcept {
    return boundary([&] {
        const PropertySet set{properties, "MQMGMTPROPS", MQ_ERROR_INVALID_PARAMETER};
        const auto name = managed_queue_in(object);
        const auto asked = computer_named(computer);
        if (!name) return get_properties(set, managed_computer_properties(), *asked);
        const ActiveQueue queue{*asked, *name};
        return get_properties(set, managed_queue_properties(), queue);
    });
}

HRESULT MQMgmtAction(LPCWSTR computer, LPCWSTR object, LPCWSTR action) noexcept {
    return boundary([&] {
        const auto name = managed_queue_in(object);
        const engine::Text verb = required_text(action, "the action");
        const auto asked = computer_named(computer);
        if (name) return act_on_queue(*asked, *name, verb);
        act_on_computer(*asked, verb);
    });
}

HRESULT MQGetMachineProperties(LPCWSTR computer, const GUID* computer_id, MQQMPROPS* properties) noexcept {
    return boundary([&] {
        const PropertySet set{properties, "MQQMPROPS", MQ_ERROR_ILLEGAL_MQQMPROPS};
        if (computer != nullptr && computer_id != nullptr) {
            fail(MQ_ERROR_INVALID_PARAMETER, "The computer is given by name and by GUID. Pass null for one.");
        }
        const auto asked = computer_id != nullptr
                               ? interop::Computer::current().engine_with_id(interop::to_engine(*computer_id))
                               : computer_named(computer);
        return get_properties(set, machine_properties(), *asked);
    });
}

HRESULT MQGetPrivateComputerInformation(LPCWSTR computer, MQPRIVATEPROPS* properties) noexcept {
    return boundary([&] {
        const PropertySet set{properties, "MQPRIVATEPROPS", MQ_ERROR_ILLEGAL_MQPRIVATEPROPS};
        return get_properties(set, private_computer_properties(), *computer_named(computer));
    });
}
