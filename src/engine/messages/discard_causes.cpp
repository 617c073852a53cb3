// What an operator is told of each cause of a discard: why it happened, and what to do.
#include "engine/discard_log.hpp"
#include "engine/management.hpp"

namespace mqport::engine {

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

const char* remedy_for(MessageClass cause) {
    switch (cause) {
        case MessageClass::bad_destination_queue:
            return "Create the queue, or correct the sender's name for it.";
        case MessageClass::purged:
        case MessageClass::queue_purged: return "If that was not meant, send the message again.";
        case MessageClass::reach_queue_timeout:
            return "See in mqport status why the outgoing queue is not moving, or raise MaxTimeToReachQueue.";
        case MessageClass::queue_exceeds_quota:
            return "Receive from the queue, or raise its quota with mqport set --quota.";
        case MessageClass::access_denied: return "Grant that right with MQSetQueueSecurity.";
        case MessageClass::hop_count_exceeded: return "Send straight to this computer, by a DIRECT= name.";
        case MessageClass::bad_signature: return "Set the queue's Authenticate to MQ_AUTHENTICATE_NONE.";
        case MessageClass::bad_encryption:
            return "Send it unencrypted, to a queue whose PrivLevel is not MQ_PRIV_LEVEL_BODY.";
        case MessageClass::not_transactional_queue:
            return "Send it outside a transaction, or to a transactional queue.";
        case MessageClass::not_transactional_message:
            return "Send it in a transaction, such as MQ_SINGLE_MESSAGE.";
        case MessageClass::queue_deleted: return "Next time, save its messages first with mqport move.";
        case MessageClass::receive_timeout:
            return "Check that a receiver is running, or raise MaxTimeToReceive.";
        case MessageClass::receive_timeout_at_sender:
            return "It may have been received. Check on the other computer before sending it again.";
        case MessageClass::receive_rejected:
            return "See the receiver's log for why, and correct the message.";
        default: return "See that computer's log for why.";
    }
}

}  // namespace mqport::engine
