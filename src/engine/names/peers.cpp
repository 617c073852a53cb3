#include "names/peers.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint32_t max_peers = 10'000;

Key peer_key(const Guid& peer) { return {Table::peers, 0, 0, key_part(peer)}; }

}  // namespace

void note_return_address(UnitOfWork& work, const Peer& peer, const Message& message) {
    const Text answer_at = message.admin_queue + message.response_queue + message.response_destination;
    if (answer_at.empty()) return;
    const Text prefix = fold_case(u"PRIVATE=" + peer.id.text());
    if (fold_case(answer_at).find(prefix) == Text::npos) return;

    const auto known = host_of_peer(work, peer.id);
    if (known == peer.host || (!known && work.computer().peers >= max_peers)) return;
    work.save(peer_key(peer.id), peer.host);
    if (!known) {
        ++work.edit_computer().peers;
        return;
    }
    // It has moved, and what waits for it follows.
    work.scan(name_key(names_of::outgoing_queues, prefix), [&](const Entry& entry) {
        const auto queue = decode<QueueId>(entry.value);
        if (!fold_case(work.queue(queue).name).starts_with(prefix)) return false;
        work.edit(queue).outbox->host = peer.host;
        return true;
    });
    work.wake(all_outgoing);
}

std::optional<Text> host_of_peer(UnitOfWork& work, const Guid& peer) {
    return work.load<Text>(peer_key(peer));
}

}  // namespace mqport::engine
