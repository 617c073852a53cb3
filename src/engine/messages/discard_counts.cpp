#include "messages/discard_counts.hpp"

#include "calls.hpp"
#include "messages/discard_log.hpp"
#include "names/lookup.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint32_t max_missing_names = 1000;

Key discard_key(TextView name, MessageClass cause) {
    return {Table::discards, 0, 0, key_part(name) + key_part(static_cast<std::uint64_t>(cause))};
}

void add_to_count(UnitOfWork& work, TextView name, MessageClass cause) {
    const Key key = discard_key(name, cause);
    // A name's count outlives its queue, so the queue's lock cannot guard it.
    work.unit.lock_queue(whole_computer);
    auto discards = work.load<DiscardCount>(key).value_or(DiscardCount{Text{name}, cause});
    ++discards.count;
    work.save(key, discards);
}

}  // namespace

void count_discard(UnitOfWork& work, const QueueRecord& queue, MessageClass cause,
                   const StoredMessage* stored) {
    const Text name = direct_name_of(work, queue);
    add_to_count(work, name, cause);
    log_discard(work, name, cause, stored);
}

void count_discard_by_name(UnitOfWork& work, TextView name, MessageClass cause, const StoredMessage* stored) {
    name = name.substr(0, 512);
    log_discard(work, name, cause, stored);
    std::uint32_t& names = work.edit_computer().missing_names;
    if (!work.unit.get(discard_key(name, cause))) {
        if (names < max_missing_names) {
            ++names;
        } else {
            name = other_names;
        }
    }
    add_to_count(work, name, cause);
}

std::vector<DiscardCount> discard_counts(Engine& engine) {
    return call(engine, Call::other,
                [](UnitOfWork& work) { return work.load_all<DiscardCount>(Table::discards); });
}

const char* describe_cause(MessageClass cause) {
    switch (cause) {
        case MessageClass::bad_destination_queue: return "the queue does not exist";
        case MessageClass::purged: return "it was removed from the outgoing queue";
        case MessageClass::reach_queue_timeout: return "it expired before reaching the queue";
        case MessageClass::queue_exceeds_quota: return "the queue's quota is full";
        case MessageClass::access_denied: return "the queue does not let ANONYMOUS LOGON send to it";
        case MessageClass::hop_count_exceeded:
            return "a computer other than its sender passed it on, and routing is not supported";
        case MessageClass::bad_signature: return "the queue takes only signed messages";
        case MessageClass::bad_encryption: return "its privacy level does not suit the queue";
        case MessageClass::not_transactional_queue:
            return "the message is transactional and the queue is not";
        case MessageClass::not_transactional_message:
            return "the queue is transactional and the message is not";
        case MessageClass::queue_deleted: return "the queue was deleted";
        case MessageClass::queue_purged: return "the queue was purged";
        case MessageClass::receive_timeout: return "it expired before it was received";
        case MessageClass::receive_timeout_at_sender: return "its receipt was never confirmed";
        case MessageClass::receive_rejected: return "its receiver rejected it";
        default: return "another computer refused it";
    }
}

}  // namespace mqport::engine
