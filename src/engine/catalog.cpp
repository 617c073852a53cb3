#include "engine/catalog.hpp"

#include <limits>

#include "contents.hpp"
#include "delivery.hpp"
#include "fail.hpp"
#include "receiving_stream.hpp"
#include "resolve.hpp"

namespace mqport::engine {
namespace {

QueueDescription description_of(Work& work, const QueueRecord& queue) {
    return {path_name_of(work, queue),
            format_name_of(work, queue),
            queue.is_private,
            queue.instance,
            queue.number,
            queue.create_time,
            queue.modify_time,
            queue.properties};
}

void check_properties(const QueueProperties& properties) {
    checked_queue_label(properties.label);
    checked_queue_privacy_level(properties.privacy_level);
    checked_multicast_address(properties.multicast_address);
}

[[noreturn]] void fail_remote_private(Work& work, TextView path_name) {
    fail(Errc::illegal_queue_pathname,
         "{} is a private queue of another computer; this one is {}. To send to it, use the format name {}.",
         quote(path_name), quote(work.computer().settings.name),
         quote(u"DIRECT=OS:" + Text{trim(path_name)}));
}

/// The local queue that a name, less any suffix, denotes.
const QueueRecord& require_managed(Work& work, const FormatName& name) {
    require_single_queue_name(name);
    if (remote_queue(work, name)) {
        fail(Errc::unsupported_formatname_operation,
             "{} is on another computer; this one is {}. Manage the queue there.", quote(name.text),
             quote(work.computer().settings.name));
    }
    const QueueRecord* queue = find_local_base(work, name);
    if (queue == nullptr) fail_queue_not_found(work, name.text);
    if (queue->kind == QueueKind::system) {
        fail(Errc::unsupported_formatname_operation, "{} is a system queue. It can only be read and purged.",
             quote(name.text));
    }
    return *queue;
}

QueueRecord& require_changeable(Work& work, const FormatName& name) {
    const QueueRecord& queue = require_managed(work, name);
    if (name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "{} is part of a queue, and cannot be changed or deleted alone. Leave out the suffix.",
             quote(name.text));
    }
    work.unit.make_durable();
    return work.edit(queue.id);
}

Key second_name_key(const QueueRecord& queue) {
    return queue.is_private ? private_key(queue.number) : public_key(queue.instance);
}

void destroy(Work& work, QueueId id) {
    discard_all(work, id, MessageClass::queue_deleted);
    QueueRecord& queue = work.edit(id);
    uncount(work, id, queue.count, queue.bytes);
    queue.deleted = true;
    work.wake(id);
}

}  // namespace

void QueueChanges::apply_to(QueueProperties& properties) const {
    const auto apply = [](const auto& change, auto& property) {
        if (change) property = *change;
    };
    apply(label, properties.label);
    apply(service_type, properties.service_type);
    apply(journal, properties.journal);
    apply(quota, properties.quota);
    apply(journal_quota, properties.journal_quota);
    apply(base_priority, properties.base_priority);
    apply(authenticate, properties.authenticate);
    apply(privacy_level, properties.privacy_level);
    apply(multicast_address, properties.multicast_address);
}

Text checked_queue_label(Text value) {
    if (value.size() > max_queue_label_length) {
        fail(Errc::illegal_property_value, "The queue label {} has {} characters. Shorten it to {}.",
             quote(value), value.size(), max_queue_label_length);
    }
    return value;
}

std::int16_t checked_base_priority(std::int64_t value) {
    if (!std::in_range<std::int16_t>(value)) {
        fail(Errc::illegal_property_value, "BasePriority cannot be {}. Use a value from -32768 to 32767.",
             value);
    }
    return static_cast<std::int16_t>(value);
}

std::uint32_t checked_queue_privacy_level(std::int64_t value) {
    if (value < 0 || value > 2) {
        fail(Errc::illegal_property_value, "A queue's PrivLevel cannot be {}. Use 0, 1 or 2.", value);
    }
    return static_cast<std::uint32_t>(value);
}

bool checked_flag(std::string_view property, std::int64_t value) {
    if (value != 0 && value != 1)
        fail(Errc::illegal_property_value, "{} cannot be {}. Use 0 or 1.", property, value);
    return value == 1;
}

Text checked_multicast_address(Text value) {
    if (!value.empty() && !is_multicast_address(value)) {
        fail(Errc::illegal_property_value,
             "MulticastAddress cannot be {}. Use address:port, with an address from 224.0.0.0 to "
             "239.255.255.255.",
             quote(value));
    }
    return value;
}

QueueDescription create_queue(Engine& engine, TextView path_name, const QueueProperties& properties) {
    const PathName path = parse_path_name(path_name);
    check_properties(properties);
    return call(engine, Call::create_queue, [&](Work& work) {
        ComputerRecord& computer = work.edit_computer();
        if (!computer.settings.answers_to(path.computer)) {
            if (path.is_private) fail_remote_private(work, path_name);
            fail(Errc::machine_not_found,
                 "The directory of computer {} has no computer {}. Create the queue there.",
                 quote(computer.settings.name), quote(path.computer));
        }
        const bool is_reserved = path.is_private && fold_case(path.queue) == fold_case(order_queue);
        if (is_reserved || find_by_path(work, path) != nullptr) {
            fail(Errc::queue_exists, "The queue {} already exists. Open it, or choose another name.",
                 quote(path_name));
        }
        QueueRecord& queue = work.add_queue(QueueKind::application, path.relative());
        queue.is_private = path.is_private;
        queue.properties = properties;
        if (path.is_private) {
            queue.number = ++computer.last_private_number;
        } else {
            queue.instance = Guid::random();
        }
        QueueRecord& journal = work.add_queue(QueueKind::journal, queue.name + u";JOURNAL");
        journal.parent = queue.id;
        journal.is_private = path.is_private;
        queue.journal = journal.id;
        work.save(name_key_of(queue), queue.id);
        work.save(second_name_key(queue), queue.id);
        work.unit.make_durable();
        return description_of(work, queue);
    });
}

void delete_queue(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    call(engine, Call::delete_queue, [&](Work& work) {
        work.unit.touch(whole_computer);
        const QueueRecord& queue = require_changeable(work, name);
        // The names go first, so that no acknowledgment or dead letter is put into the dying queue.
        work.unit.erase(name_key_of(queue));
        work.unit.erase(second_name_key(queue));
        for (const auto subqueue : work.load_all<QueueId>(Table::names, names_of::subqueues(queue.id))) {
            work.unit.erase(name_key_of(work.queue(subqueue)));
            destroy(work, subqueue);
        }
        destroy(work, queue.journal);
        destroy(work, queue.id);
    });
}

QueueDescription describe_queue(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    return call(engine, Call::queue_properties,
                [&](Work& work) { return description_of(work, require_managed(work, name)); });
}

QueueDescription update_queue(Engine& engine, TextView format_name, const QueueChanges& changes) {
    const FormatName name = parse_format_name(format_name);
    return call(engine, Call::queue_properties, [&](Work& work) {
        QueueRecord& queue = require_changeable(work, name);
        changes.apply_to(queue.properties);
        check_properties(queue.properties);
        queue.modify_time = work.now;
        return description_of(work, queue);
    });
}

std::vector<QueueDescription> list_queues(Engine& engine) {
    return call(engine, Call::manage, [](Work& work) {
        work.unit.touch(whole_computer);
        std::vector<QueueDescription> descriptions;
        for (const auto id : work.load_all<QueueId>(Table::names, names_of::application_queues)) {
            descriptions.push_back(description_of(work, work.queue(id)));
        }
        return descriptions;
    });
}

// [MC-MQAC] 3.1.6.2.
Text format_name_of_path(Engine& engine, TextView path_name, PrivatePaths resolved) {
    const SubqueuePath parsed = parse_subqueue_path(path_name);
    const Text suffix = parsed.subqueue.empty() ? Text{} : u';' + parsed.subqueue;
    return in_unit(engine, [&](Work& work) {
        PathName path = parsed.queue;
        if (const QueueRecord* queue = find_by_path(work, path))
            return suffix.empty() ? format_name_of(work, *queue) : direct_name_of(work, *queue) + suffix;
        const ComputerSettings& computer = work.computer().settings;
        if (computer.answers_to(path.computer)) {
            if (!path.is_private || resolved == PrivatePaths::existing) fail_queue_not_found(work, path_name);
            path.computer = computer.name;
        } else if (path.is_private && resolved != PrivatePaths::any) {
            fail_remote_private(work, path_name);
        }
        return DirectName{false, path}.text() + suffix;
    });
}

}  // namespace mqport::engine
