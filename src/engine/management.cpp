#include "engine/management.hpp"

#include "fail.hpp"
#include "owners.hpp"
#include "receiving_stream.hpp"
#include "resolve.hpp"
#include "sending_stream.hpp"

namespace mqport::engine {
namespace {

constexpr std::chrono::minutes outgoing_idle_time{5};

bool is_in_use(const QueueRecord& queue) {
    if (queue.count > 0 ||
        std::ranges::any_of(queue.holders, [](const Holder& each) { return each.handles > 0; })) {
        return true;
    }
    if (!queue.outbox) return queue.subqueue_bytes > 0;
    return queue.outbox->paused || (queue.outbox->stream && queue.outbox->stream->no_read_count > 0);
}

bool is_active(Work& work, const QueueRecord& queue) {
    require_holders_alive(work, queue, [](const Holder&) { return true; });
    return is_in_use(queue) || (queue.outbox && work.now < queue.outbox->last_used + outgoing_idle_time);
}

void describe_outgoing(Work& work, const QueueRecord& queue, QueueStatus& status) {
    status.is_served = work.computer().server != 0 && work.unit.is_alive(work.computer().server);
    const bool is_online = work.computer().settings.connected;
    const bool is_connected = is_online && queue.is_carried();
    if (is_connected) status.next_hops.push_back(queue.outbox->next_hop);
    if (queue.outbox->paused) {
        status.state = QueueState::on_hold;
    } else if (!is_online) {
        status.state = QueueState::disconnected;
    } else if (is_connected) {
        status.state = QueueState::connected;
    } else {
        status.state = queue.count > 0 ? QueueState::waiting : QueueState::inactive;
    }
}

QueueStatus status_of(Work& work, const QueueRecord& queue) {
    QueueStatus status;
    status.format_name = format_name_of(work, queue);
    status.type = queue.kind == QueueKind::system ? QueueType::machine
                  : queue.is_private              ? QueueType::private_queue
                                                  : QueueType::public_queue;
    status.is_outgoing = queue.outbox.has_value();
    status.is_active = is_active(work, queue);
    status.message_count = queue.count;
    status.bytes = queue.bytes;
    if (queue.outbox) {
        describe_outgoing(work, queue, status);
        return status;
    }
    status.transactional = queue.properties.transactional;
    if (queue.kind != QueueKind::system) status.path_name = path_name_of(work, queue);
    if (queue.kind == QueueKind::application) {
        status.journal_message_count = work.queue(queue.journal).count;
        status.journal_bytes = work.queue(queue.journal).bytes;
        for (const auto id : work.load_all<QueueId>(Table::names, names_of::subqueues(queue.id))) {
            // Before it was locked, a spent subqueue's id may have passed to another queue.
            const QueueRecord* subqueue = work.find_queue(id);
            if (subqueue == nullptr || subqueue->kind != QueueKind::subqueue || subqueue->parent != queue.id)
                continue;
            status.subqueues.push_back(subqueue_name_of(*subqueue));
            status.message_count += subqueue->count;
            status.bytes += subqueue->bytes;
        }
    }
    return status;
}

const QueueRecord& require_active(Work& work, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    require_single_queue_name(name);
    const auto remote = name.suffix == Suffix::none ? remote_queue(work, name) : std::nullopt;
    const QueueRecord* queue = find_outgoing(work, name);
    if (queue == nullptr && !remote) queue = find_local(work, name);
    if (queue == nullptr || !is_active(work, *queue)) {
        fail(Errc::queue_not_active,
             "The {} {} is not active on computer {}: {}. Open it, or send to it, first.",
             remote ? "outgoing queue to" : "queue", quote(name.text), quote(work.computer().settings.name),
             queue == nullptr ? "it does not exist" : "it is empty and nobody has it open");
    }
    return *queue;
}

const QueueRecord& require_outgoing(Work& work, TextView format_name) {
    const QueueRecord& queue = require_active(work, format_name);
    if (!queue.outbox) {
        fail(Errc::invalid_parameter, "{} is a local queue. Name a queue on another computer.",
             quote(format_name));
    }
    return queue;
}

void set_paused(Engine& engine, TextView format_name, bool paused) {
    call(engine, Call::manage, [&](Work& work) {
        Outbox& outbox = *work.edit(require_outgoing(work, format_name).id).outbox;
        outbox.paused = paused;
        outbox.last_used = work.now;
        work.wake(all_outgoing);
        work.unit.make_durable();
    });
}

void for_each_queue(Work& work, FunctionRef<void(const QueueRecord&)> visit) {
    work.scan({Table::queues}, [&](const Entry& entry) {
        const QueueRecord* queue = work.find_queue(static_cast<QueueId>(entry.key.number));
        if (queue != nullptr && !queue->deleted) visit(*queue);
        return true;
    });
}

std::uint64_t total_bytes(Work& work) {
    std::uint64_t bytes = 0;
    for_each_queue(work, [&](const QueueRecord& queue) {
        bytes += queue.bytes;
        if (queue.outbox && queue.outbox->stream) bytes += queue.outbox->stream->unread_bytes;
    });
    return bytes;
}

}  // namespace

QueueStatus queue_status(Engine& engine, TextView format_name) {
    return call(engine, Call::manage,
                [&](Work& work) { return status_of(work, require_active(work, format_name)); });
}

SendInfo send_info(Engine& engine, TextView format_name) {
    return call(engine, Call::manage,
                [&](Work& work) { return send_info_of(work, require_outgoing(work, format_name)); });
}

std::vector<ReceiveInfo> receive_info(Engine& engine, TextView format_name) {
    return call(engine, Call::manage, [&](Work& work) {
        const QueueRecord& queue = require_active(work, format_name);
        if (queue.outbox) {
            fail(Errc::invalid_parameter, "{} is an outgoing queue. Name a local one.", quote(format_name));
        }
        return receive_info_of(work, queue);
    });
}

void pause_queue(Engine& engine, TextView format_name) { set_paused(engine, format_name, true); }
void resume_queue(Engine& engine, TextView format_name) { set_paused(engine, format_name, false); }

void resend(Engine& engine, TextView format_name) {
    call(engine, Call::manage,
         [&](Work& work) { rewind_stream(work, require_outgoing(work, format_name).id); });
}

std::vector<QueueStatus> all_queue_statuses(Engine& engine) {
    return call(engine, Call::manage, [](Work& work) {
        std::vector<QueueStatus> statuses;
        for_each_queue(work, [&](const QueueRecord& queue) {
            if (queue.kind != QueueKind::journal) statuses.push_back(status_of(work, queue));
        });
        return statuses;
    });
}

std::uint64_t bytes_in_all_queues(Engine& engine) { return call(engine, Call::manage, &total_bytes); }

void set_computer_quota(Engine& engine, std::uint32_t kilobytes) {
    call(engine, Call::other, [&](Work& work) {
        ComputerRecord& computer = work.edit_computer();
        computer.settings.quota = kilobytes;
        computer.bytes = kilobytes == infinite ? 0 : total_bytes(work);
        work.unit.make_durable();
    });
}

void tidy(Engine& engine) {
    call(engine, Call::manage, [](Work& work) {
        require_all_owners_alive(work);
        work.unit.touch(whole_computer);
        for_each_queue(work, [&](const QueueRecord& queue) {
            // A queue with a stream stays, to keep the stream's position.
            if (!queue.outbox || queue.outbox->stream || !queue.holders.empty() || is_in_use(queue)) return;
            work.unit.erase(name_key_of(queue));
            work.edit(queue.id).deleted = true;
            reduce(work.edit_computer().outgoing_queues);
        });
    });
}

std::vector<DiscardCount> discard_counts(Engine& engine) {
    return call(engine, Call::other, [](Work& work) { return work.load_all<DiscardCount>(Table::discards); });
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
