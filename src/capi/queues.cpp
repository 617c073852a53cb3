// Creating, naming, opening and changing queues.
#include <mqport/handles.hpp>

#include "engine/pending_read.hpp"
#include "interop/computer.hpp"
#include "interop/guid.hpp"
#include "queue_properties.hpp"
#include "security_descriptor.hpp"

namespace mqport::capi {
namespace {

PropertySet queue_set(MQQUEUEPROPS* properties) {
    return {properties, "MQQUEUEPROPS", MQ_ERROR_ILLEGAL_MQQUEUEPROPS};
}

void apply_change(const QueueProperty& property, const PROPVARIANT& value, engine::QueueChanges& changes) {
    // "No address" is VT_EMPTY in both directions.
    if (property.id == PROPID_Q_MULTICAST_ADDRESS && value.vt == VT_EMPTY) {
        changes.multicast_address.emplace();
    } else {
        property.put(changes, Input{property, value});
    }
}

}  // namespace
}  // namespace mqport::capi

using namespace mqport;
using namespace mqport::capi;

HRESULT MQCreateQueue(PSECURITY_DESCRIPTOR security, MQQUEUEPROPS* properties, LPWSTR format_name,
                      LPDWORD format_name_length) noexcept {
    return boundary([&] {
        const engine::SecurityChanges access = security_of_new_queue(security);
        const PropertySet set = queue_set(properties);
        std::optional<NameBuffer> name;
        if (format_name != nullptr || format_name_length != nullptr)
            name.emplace(format_name, format_name_length);

        std::optional<engine::Text> path_name;
        engine::QueueProperties settings;
        engine::QueueChanges changes;
        const HRESULT result =
            set.visit_each(queue_properties(), [&](const QueueProperty& property, std::size_t index) {
                if (property.id == PROPID_Q_PATHNAME) {
                    path_name = Input{property, set.value(index)}.text();
                } else if (property.id == PROPID_Q_TRANSACTION) {
                    settings.transactional = Input{property, set.value(index)}.flag();
                } else if (property.put != nullptr) {
                    apply_change(property, set.value(index), changes);
                } else {
                    return MQ_INFORMATION_PROPERTY_IGNORED;
                }
                return MQ_OK;
            });
        if (!path_name)
            fail(MQ_ERROR_INSUFFICIENT_PROPERTIES, "The new queue has no name. Add PROPID_Q_PATHNAME.");
        changes.apply_to(settings);

        const engine::QueueDescription queue =
            engine::create_queue(*this_computer(), *path_name, settings, access);
        return !name || name->try_write(queue.format_name) ? result
                                                           : MQ_INFORMATION_FORMATNAME_BUFFER_TOO_SMALL;
    });
}

HRESULT MQDeleteQueue(LPCWSTR format_name) noexcept {
    return boundary(
        [&] { engine::delete_queue(*this_computer(), required_text(format_name, "the format name")); });
}

HRESULT MQGetQueueProperties(LPCWSTR format_name, MQQUEUEPROPS* properties) noexcept {
    return boundary([&] {
        const PropertySet set = queue_set(properties);
        const auto queue =
            engine::describe_queue(*this_computer(), required_text(format_name, "the format name"));
        return get_properties(set, queue_properties(), queue);
    });
}

HRESULT MQSetQueueProperties(LPCWSTR format_name, MQQUEUEPROPS* properties) noexcept {
    return boundary([&] {
        const PropertySet set = queue_set(properties);
        engine::QueueChanges changes;
        const HRESULT result =
            set.visit_each(queue_properties(), [&](const QueueProperty& property, std::size_t index) {
                if (property.put == nullptr) {
                    fail(MQ_ERROR_PROPERTY_NOTALLOWED, "{} cannot be changed. Leave it out.", property.name);
                }
                apply_change(property, set.value(index), changes);
                return MQ_OK;
            });
        engine::update_queue(*this_computer(), required_text(format_name, "the format name"), changes);
        return result;
    });
}

HRESULT MQOpenQueue(LPCWSTR format_name, DWORD access, DWORD share_mode, QUEUEHANDLE* queue) noexcept {
    return boundary([&] {
        required(queue, "the queue handle") = nullptr;
        *queue = handle_of(HandleTable::instance().add_file(interop::Computer::current().open_queue(
            required_text(format_name, "the format name"), engine::checked_access(access),
            engine::checked_share_mode(share_mode))));
    });
}

HRESULT MQCloseQueue(QUEUEHANDLE queue) noexcept {
    return boundary([&] {
        const auto handle = HandleTable::instance().remove<engine::Handle>(number_of(queue));
        if (!handle) fail_unknown_handle(queue, "queue", "MQOpenQueue");
        handle->close();
        engine::await_cancelled_reads();
    });
}

HRESULT MQPurgeQueue(QUEUEHANDLE queue) noexcept {
    return boundary([&] { open_queue_of(queue)->purge(); });
}

HRESULT MQPathNameToFormatName(LPCWSTR path_name, LPWSTR format_name, LPDWORD format_name_length) noexcept {
    return boundary([&] {
        NameBuffer{format_name, format_name_length}.write(engine::format_name_of_path(
            *this_computer(), required_text(path_name, "the path name"), engine::PrivatePaths::existing));
    });
}

HRESULT MQHandleToFormatName(QUEUEHANDLE queue, LPWSTR format_name, LPDWORD format_name_length) noexcept {
    return boundary([&] {
        NameBuffer{format_name, format_name_length}.write(open_queue_of(queue)->format_name());
    });
}

HRESULT MQInstanceToFormatName(GUID* instance, LPWSTR format_name, LPDWORD format_name_length) noexcept {
    return boundary([&] {
        NameBuffer{format_name, format_name_length}.write(
            u"PUBLIC=" + interop::to_engine(required(instance, "the queue's GUID")).text());
    });
}
