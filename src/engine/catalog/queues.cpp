// Creating, changing and deleting queues. Deleting one discards its messages, so this uses messages/.
#include "calls.hpp"
#include "chores.hpp"
#include "engine/catalog.hpp"
#include "engine/transport.hpp"
#include "messages/purging.hpp"
#include "names/lookup.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

QueueDescription description_of(UnitOfWork& work, const QueueRecord& queue) {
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

[[noreturn]] void fail_remote_private(UnitOfWork& work, TextView path_name) {
    fail(Errc::illegal_queue_pathname,
         "{} is a private queue of another computer; this one is {}. To send to it, use the format name {}.",
         quote(path_name), quote(work.computer().settings.name),
         quote(u"DIRECT=OS:" + Text{trim(path_name)}));
}

/// The local queue that a name, less any suffix, denotes.
const QueueRecord& require_managed(UnitOfWork& work, const FormatName& name) {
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

QueueRecord& require_changeable(UnitOfWork& work, const FormatName& name) {
    const QueueRecord& queue = require_managed(work, name);
    if (name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "{} is part of a queue, and cannot be changed or deleted alone. Leave out the suffix.",
             quote(name.text));
    }
    work.unit.make_durable();
    return work.edit(queue.id);
}

}  // namespace

QueueDescription create_queue(Engine& engine, TextView path_name, const QueueProperties& properties,
                              const SecurityChanges& security) {
    const PathName path = parse_path_name(path_name);
    security.check();
    check_properties(properties);
    return call(engine, Call::create_queue, [&](UnitOfWork& work) {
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
        security.apply_to(queue.security);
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
        work.save(id_name_key_of(queue), queue.id);
        work.unit.make_durable();
        return description_of(work, queue);
    });
}

void delete_queue(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    const CallScope scope{engine, Call::delete_queue};
    std::vector<QueueId> parts;
    const auto decide = [&](UnitOfWork& work) {
        work.unit.lock_queue(whole_computer);
        const QueueRecord& queue = require_changeable(work, name);
        // The names go first, so that no acknowledgment or dead letter is put into the dying queue.
        work.unit.erase(name_key_of(queue));
        work.unit.erase(id_name_key_of(queue));
        parts.clear();
        for (const QueueRecord* subqueue : subqueues_of(work, queue)) {
            work.unit.erase(name_key_of(*subqueue));
            parts.push_back(subqueue->id);
        }
        parts.insert(parts.end(), {queue.journal, queue.id});
        for (const QueueId part : parts) begin_deletion(work, part);
        std::erase_if(parts, [&](QueueId part) { return !work.queue(part).clearing; });
    };
    engine.run(decide, {},
               [&](UnitOfWork& work) { return catch_up_with_parts(work, require_managed(work, name)); });
    for (const QueueId part : parts) finish_clearing(engine, part);
}

QueueDescription describe_queue(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    return call(engine, Call::queue_properties,
                [&](UnitOfWork& work) { return description_of(work, require_managed(work, name)); });
}

QueueDescription update_queue(Engine& engine, TextView format_name, const QueueChanges& changes) {
    const FormatName name = parse_format_name(format_name);
    return call(engine, Call::queue_properties, [&](UnitOfWork& work) {
        QueueRecord& queue = require_changeable(work, name);
        changes.apply_to(queue.properties);
        check_properties(queue.properties);
        queue.modify_time = work.now;
        return description_of(work, queue);
    });
}

QueueSecurity queue_security(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    return call(engine, Call::queue_properties, [&](UnitOfWork& work) {
        return require_managed(work, name).security.value_or(default_security());
    });
}

void set_queue_security(Engine& engine, TextView format_name, const SecurityChanges& changes) {
    const FormatName name = parse_format_name(format_name);
    changes.check();
    call(engine, Call::queue_properties,
         [&](UnitOfWork& work) { changes.apply_to(require_changeable(work, name).security); });
}

std::vector<QueueDescription> list_queues(Engine& engine) {
    return call(engine, Call::manage, [](UnitOfWork& work) {
        work.unit.lock_queue(whole_computer);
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
    return in_unit(engine, [&](UnitOfWork& work) {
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
