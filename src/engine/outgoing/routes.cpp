// The store's server, and which of its sessions carries each outgoing queue.
#include "calls.hpp"
#include "engine/transport.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {

Routes routes(Engine& engine) {
    return in_unit(engine, [](UnitOfWork& work) {
        Routes found{work.computer().settings, {}};
        for (const auto id : work.load_all<QueueId>(Table::names, names_of::busy_outgoing_queues)) {
            const QueueRecord* queue = work.find_queue(id);
            if (queue == nullptr || !queue->outbox) continue;
            found.routes.push_back({id, queue->outbox->host, queue->outbox->paused,
                                    queue->is_private && queue->name.ends_with(u'\\' + Text{order_queue})});
        }
        return found;
    });
}

std::vector<QueueId> busy_outgoing_queues(Engine& engine) {
    return in_unit(engine, [](UnitOfWork& work) {
        return work.load_all<QueueId>(Table::names, names_of::busy_outgoing_queues);
    });
}

void become_server(Engine& engine, const std::vector<Text>& addresses) {
    engine.run([&](UnitOfWork& work) {
        ComputerRecord& computer = work.edit_computer();
        if (computer.server != 0 && computer.server != work.owner && work.unit.is_alive(computer.server)) {
            fail(Errc::sharing_violation,
                 "Computer {} already has a server, and a store takes one. Stop it first.",
                 quote(computer.settings.name));
        }
        computer.server = work.owner;
        skip_ids_since_backup(work);
        computer.settings.addresses = addresses;
        work.unit.make_durable();
    });
}

bool attach_route(Engine& engine, const Route& route, const Peer& peer) {
    return in_unit(engine, [&](UnitOfWork& work) {
        const QueueRecord* queue = work.find_queue(route.queue);
        if (queue == nullptr || queue->deleted || !queue->outbox || queue->outbox->host != route.host)
            return false;
        Outbox& outbox = *work.edit(route.queue).outbox;
        outbox.peer = peer.id;
        if (outbox.stream) outbox.stream->has_probed = false;
        outbox.next_hop = peer.by_address ? u"IP=" + peer.host : peer.host;
        outbox.carried = {};
        ++work.holder(route.queue, work.owner).carriers;
        return true;
    });
}

void detach_route(Engine& engine, QueueId queue) noexcept {
    try {
        engine.run([&](UnitOfWork& work) {
            reduce(work.holder(queue, work.owner).carriers);
            // Whatever this session left unconfirmed falls to any other that carries the queue.
            if (auto& outbox = work.edit(queue).outbox) outbox->carried = {};
            if (work.queue(queue).is_carried()) work.wake(all_outgoing);
        });
    } catch (...) {
        // The queue's State reads "connected" until this process ends.
    }
}

}  // namespace mqport::engine
