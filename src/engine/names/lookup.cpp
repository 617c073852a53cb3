#include "names/lookup.hpp"

#include "names/peers.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

const QueueRecord* find_named(UnitOfWork& work, const Key& key) {
    // Names are read without a lock, so look again once the queue is locked.
    for (auto id = work.load<QueueId>(key); id;) {
        work.unit.lock_queue(*id);
        if (const auto locked = std::exchange(id, work.load<QueueId>(key)); locked == id)
            return &work.queue(*id);
    }
    return nullptr;
}

const QueueRecord& find_or_add(UnitOfWork& work, const Key& key, FunctionRef<QueueRecord&()> add) {
    if (const QueueRecord* found = find_named(work, key)) return *found;
    work.unit.lock_queue(whole_computer);
    if (const QueueRecord* found = find_named(work, key)) return *found;
    const QueueRecord& added = add();
    work.save(key, added.id);
    return added;
}

const QueueRecord& system_queue(UnitOfWork& work, Suffix suffix) {
    if (suffix == Suffix::journal) return work.queue(computer_journal);
    return work.queue(suffix == Suffix::dead_letter ? dead_letter_queue : transactional_dead_letter_queue);
}

/// On Windows every address of the machine means the computer, and so does its DNS name. Here several stores
/// may share a machine, so they do only until a server gives the store an address of its own.
bool is_this_machine(UnitOfWork& work, TextView host) {
    const ComputerSettings& computer = work.computer().settings;
    const Text folded = fold_case(host);
    const bool is_address = folded.find_first_not_of(u"0123456789.") == Text::npos;
    if (!computer.addresses.empty() || !(is_address || folded.starts_with(fold_case(computer.name) + u'.')))
        return false;
    return std::ranges::any_of(work.engine.machine_names(),
                               [&](const std::string& name) { return fold_case(from_utf8(name)) == folded; });
}

const QueueRecord* find_application_queue(UnitOfWork& work, const PathName& path) {
    return find_named(work, name_key(names_of::application_queues, path.relative()));
}

bool is_local(UnitOfWork& work, const PathName& path) {
    return work.computer().settings.answers_to(path.computer) ||
           (is_this_machine(work, path.computer) &&
            (path.queue.empty() || find_application_queue(work, path)));
}

}  // namespace

std::optional<RemoteQueue> remote_queue(UnitOfWork& work, const FormatName& name) {
    if (const auto* direct = get_if<DirectName>(&name.target)) {
        if (is_local(work, direct->path)) return std::nullopt;
        return RemoteQueue{direct->text(), direct->path.computer, direct->path.is_private};
    }
    const auto* by_number = get_if<PrivateName>(&name.target);
    if (by_number == nullptr || by_number->computer == work.computer().id) return std::nullopt;
    auto host = host_of_peer(work, by_number->computer);
    return host ? std::optional{RemoteQueue{by_number->text(), std::move(*host), true}} : std::nullopt;
}

const QueueRecord* find_by_path(UnitOfWork& work, const PathName& path) {
    return is_local(work, path) ? find_application_queue(work, path) : nullptr;
}

const QueueRecord* find_local_base(UnitOfWork& work, const FormatName& name) {
    if (const auto* direct = get_if<DirectName>(&name.target)) {
        if (!direct->path.queue.empty()) return find_by_path(work, direct->path);
        if (!remote_queue(work, name)) return &system_queue(work, name.suffix);
    } else if (const auto* by_guid = get_if<PublicName>(&name.target)) {
        return find_named(work, public_key(by_guid->queue));
    } else if (const auto* by_number = get_if<PrivateName>(&name.target)) {
        if (by_number->computer == work.computer().id)
            return find_named(work, private_key(by_number->number));
    } else if (const auto* machine = get_if<MachineName>(&name.target)) {
        if (machine->computer == work.computer().id) return &system_queue(work, name.suffix);
    }
    return nullptr;
}

const QueueRecord* find_local(UnitOfWork& work, const FormatName& name) {
    const QueueRecord* base = find_local_base(work, name);
    if (base == nullptr || base->kind == QueueKind::system || name.suffix == Suffix::none) return base;
    if (name.suffix == Suffix::journal) return &work.queue(base->journal);
    return find_named(work, name_key(names_of::subqueues(base->id), name.subqueue));
}

const QueueRecord* find_outgoing(UnitOfWork& work, const RemoteQueue& remote) {
    return find_named(work, name_key(names_of::outgoing_queues, remote.format_name));
}

const QueueRecord* find_outgoing(UnitOfWork& work, const FormatName& name) {
    if (name.suffix != Suffix::none) return nullptr;
    if (const auto remote = remote_queue(work, name)) return find_outgoing(work, *remote);
    // Messages that were sent to this machine before the store had the queue still wait for a server.
    const auto* direct = get_if<DirectName>(&name.target);
    if (direct == nullptr || work.computer().settings.answers_to(direct->path.computer)) return nullptr;
    const QueueRecord* waiting = find_named(work, name_key(names_of::outgoing_queues, direct->text()));
    return waiting != nullptr && waiting->count > 0 ? waiting : nullptr;
}

const QueueRecord* find_outgoing_or_local(UnitOfWork& work, const FormatName& name) {
    require_single_queue_name(name);
    const QueueRecord* outgoing = find_outgoing(work, name);
    return outgoing != nullptr || remote_queue(work, name) ? outgoing : find_local(work, name);
}

const QueueRecord& find_or_add_outgoing(UnitOfWork& work, const RemoteQueue& remote) {
    return find_or_add(work, name_key(names_of::outgoing_queues, remote.format_name), [&]() -> QueueRecord& {
        QueueRecord& queue = work.add_queue(QueueKind::outgoing, remote.format_name);
        ++work.edit_computer().outgoing_queues;
        queue.is_private = remote.is_private;
        queue.outbox.emplace().host = remote.host;
        queue.outbox->last_used = work.now;
        return queue;
    });
}

const QueueRecord& find_or_add_subqueue(UnitOfWork& work, const QueueRecord& parent, const Text& subqueue) {
    return find_or_add(work, name_key(names_of::subqueues(parent.id), subqueue), [&]() -> QueueRecord& {
        QueueRecord& queue = work.add_queue(QueueKind::subqueue, parent.name + u';' + subqueue);
        queue.parent = parent.id;
        queue.is_private = parent.is_private;
        queue.properties.transactional = parent.properties.transactional;
        return queue;
    });
}

void require_single_queue_name(const FormatName& name) {
    if (const auto* unsupported = get_if<UnsupportedName>(&name.target)) {
        fail(Errc::unsupported_formatname_operation,
             "{} cannot be used: {} names are not implemented. Use a DIRECT=OS: or DIRECT=TCP: name.",
             quote(name.text), unsupported->kind);
    }
    if (holds_alternative<ListName>(name.target)) {
        fail(Errc::unsupported_formatname_operation,
             "{} is a distribution list, which can only be sent to. Name one of its queues.",
             quote(name.text));
    }
}

void fail_queue_not_found(UnitOfWork& work, TextView name) {
    fail(Errc::queue_not_found, "There is no queue {} on computer {}. Create it first, or check the name.",
         quote(name), quote(work.computer().settings.name));
}

Text path_name_of(UnitOfWork& work, const QueueRecord& queue) {
    return work.computer().settings.name + u'\\' + queue.name;
}

Text direct_name_of(UnitOfWork& work, const QueueRecord& queue) {
    return queue.outbox ? queue.name : u"DIRECT=OS:" + path_name_of(work, queue);
}

Text format_name_of(UnitOfWork& work, const QueueRecord& queue) {
    return queue.instance.is_null() ? direct_name_of(work, queue) : u"PUBLIC=" + queue.instance.text();
}

std::vector<const QueueRecord*> subqueues_of(UnitOfWork& work, const QueueRecord& queue) {
    std::vector<const QueueRecord*> subqueues;
    for (const auto id : work.load_all<QueueId>(Table::names, names_of::subqueues(queue.id))) {
        // Before it was locked, a spent subqueue's id may have passed to another queue.
        const QueueRecord* found = work.find_queue(id);
        if (found != nullptr && found->kind == QueueKind::subqueue && found->parent == queue.id)
            subqueues.push_back(found);
    }
    return subqueues;
}

const QueueRecord& main_queue_of(UnitOfWork& work, const QueueRecord& queue) {
    return queue.kind == QueueKind::subqueue && !queue.deleted ? work.queue(queue.parent) : queue;
}

}  // namespace mqport::engine
