// The live state of a computer and its queues, and what an operator can do to it. It uses every folder.
#include "engine/management.hpp"

#include "calls.hpp"
#include "chores.hpp"
#include "engine/survey.hpp"
#include "inspection.hpp"
#include "names/lookup.hpp"
#include "outgoing/receiving_stream.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/fail.hpp"
#include "transactions/owners.hpp"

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

bool is_active(UnitOfWork& work, const QueueRecord& queue) {
    bury_dead_holders(work, queue, [](const Holder&) { return true; });
    return is_in_use(queue) || (queue.outbox && work.now < queue.outbox->last_used + outgoing_idle_time);
}

void describe_outgoing(UnitOfWork& work, const QueueRecord& queue, QueueStatus& status) {
    status.is_served = work.computer().server != 0 && work.unit.is_alive(work.computer().server);
    if (queue.outbox->stream) status.unacknowledged = queue.outbox->stream->no_ack_count;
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

void describe_local(UnitOfWork& work, const QueueRecord& queue, QueueStatus& status) {
    status.transactional = queue.properties.transactional;
    if (queue.kind != QueueKind::system) status.path_name = path_name_of(work, queue);
    if (queue.kind != QueueKind::application) return;
    status.journal_message_count = work.queue(queue.journal).count;
    status.journal_bytes = work.queue(queue.journal).bytes;
    for (const QueueRecord* subqueue : subqueues_of(work, queue)) {
        status.subqueues.push_back(subqueue->subqueue_name());
        status.message_count += subqueue->count;
        status.bytes += subqueue->bytes;
    }
}

QueueStatus status_of(UnitOfWork& work, const QueueRecord& queue) {
    QueueStatus status;
    status.as_of = work.now;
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
    } else {
        describe_local(work, queue, status);
    }
    status.total_in = status.total_out = queue.arrivals();
    reduce(status.total_out, status.message_count);
    return status;
}

QueueStatus full_status_of(UnitOfWork& work, const QueueRecord& queue) {
    QueueStatus status = status_of(work, queue);
    if (status.message_count > 0) status.oldest_arrival = oldest_arrival_in(work, queue);
    return status;
}

/// A call on one queue, which must be active.
template <class Body>
auto on_active_queue(Engine& engine, TextView format_name, const Body& body) {
    const CallScope scope{engine, Call::manage};
    const FormatName name = parse_format_name(format_name);
    const auto prepare = [&](UnitOfWork& work) {
        const QueueRecord* queue = find_outgoing_or_local(work, name);
        return queue != nullptr ? catch_up_with_parts(work, *queue) : Readiness::ready;
    };
    const auto on_queue = [&](UnitOfWork& work) {
        const QueueRecord* queue = find_outgoing_or_local(work, name);
        if (queue == nullptr || !is_active(work, *queue)) {
            fail(Errc::queue_not_active,
                 "The {} {} is not active on computer {}: {}. Open it, or send to it, first.",
                 name.suffix == Suffix::none && remote_queue(work, name) ? "outgoing queue to" : "queue",
                 quote(name.text), quote(work.computer().settings.name),
                 queue == nullptr ? "it does not exist" : "it is empty and nobody has it open");
        }
        return body(work, *queue);
    };
    return in_unit(engine, on_queue, prepare);
}

template <class Body>
auto on_outgoing_queue(Engine& engine, TextView format_name, const Body& body) {
    return on_active_queue(engine, format_name, [&](UnitOfWork& work, const QueueRecord& queue) {
        if (!queue.outbox) {
            fail(Errc::invalid_parameter, "{} is a local queue. Name a queue on another computer.",
                 quote(format_name));
        }
        return body(work, queue);
    });
}

void set_paused(Engine& engine, TextView format_name, bool paused) {
    on_outgoing_queue(engine, format_name, [&](UnitOfWork& work, const QueueRecord& queue) {
        Outbox& outbox = *work.edit(queue.id).outbox;
        outbox.paused = paused;
        outbox.last_used = work.now;
        work.wake(all_outgoing);
        work.unit.make_durable();
    });
}

/// For a call that reports on every queue.
Readiness catch_up_with_all(UnitOfWork& work) {
    return bury_dead_owners(work) == Readiness::ready ? do_due_chores(work) : Readiness::busy;
}

void for_each_queue(UnitOfWork& work, FunctionRef<void(const QueueRecord&)> visit) {
    work.scan({Table::queues}, [&](const Entry& entry) {
        const QueueRecord* queue = work.find_queue(static_cast<QueueId>(entry.key.number));
        if (queue != nullptr && !queue->deleted) visit(*queue);
        return true;
    });
}

std::uint64_t total_bytes(UnitOfWork& work) {
    std::uint64_t bytes = 0;
    for_each_queue(work, [&](const QueueRecord& queue) { bytes += queue.bytes_against_computer_quota(); });
    return bytes;
}

}  // namespace

QueueStatus queue_status(Engine& engine, TextView format_name) {
    return on_active_queue(engine, format_name, &status_of);
}

QueueStatus full_queue_status(Engine& engine, TextView format_name) {
    return on_active_queue(engine, format_name, &full_status_of);
}

std::vector<QueueUser> queue_users(Engine& engine, TextView format_name) {
    return on_active_queue(engine, format_name, &users_of);
}

SendInfo send_info(Engine& engine, TextView format_name) {
    return on_outgoing_queue(engine, format_name, &send_info_of);
}

std::vector<ReceiveInfo> receive_info(Engine& engine, TextView format_name) {
    return on_active_queue(engine, format_name, [&](UnitOfWork& work, const QueueRecord& queue) {
        if (queue.outbox) {
            fail(Errc::invalid_parameter, "{} is an outgoing queue. Name a local one.", quote(format_name));
        }
        return receive_info_of(work, queue);
    });
}

void pause_queue(Engine& engine, TextView format_name) { set_paused(engine, format_name, true); }
void resume_queue(Engine& engine, TextView format_name) { set_paused(engine, format_name, false); }

void resend(Engine& engine, TextView format_name) {
    on_outgoing_queue(engine, format_name,
                      [](UnitOfWork& work, const QueueRecord& queue) { rewind_stream(work, queue.id); });
}

std::vector<SurveyedQueue> survey_queues(Engine& engine) {
    const auto survey = [](UnitOfWork& work) {
        std::vector<SurveyedQueue> queues;
        for_each_queue(work, [&](const QueueRecord& queue) {
            if (queue.kind == QueueKind::journal) return;
            const bool has_properties = queue.kind == QueueKind::application;
            queues.push_back({full_status_of(work, queue),
                              has_properties ? std::optional{queue.properties} : std::nullopt});
        });
        return queues;
    };
    return call(engine, Call::manage, survey, &catch_up_with_all);
}

std::vector<QueueStatus> all_queue_statuses(Engine& engine) {
    std::vector<QueueStatus> statuses;
    for (SurveyedQueue& queue : survey_queues(engine)) statuses.push_back(std::move(queue.status));
    return statuses;
}

std::uint64_t bytes_in_all_queues(Engine& engine) {
    return call(engine, Call::manage, &total_bytes, &catch_up_with_all);
}

void set_computer_quota(Engine& engine, std::uint32_t kilobytes) {
    call(engine, Call::other, [&](UnitOfWork& work) {
        ComputerRecord& computer = work.edit_computer();
        computer.settings.quota = kilobytes;
        computer.bytes = kilobytes == infinite ? 0 : total_bytes(work);
        work.unit.make_durable();
    });
}

void tidy(Engine& engine) {
    call(engine, Call::manage, [](UnitOfWork& work) {
        bury_dead_owners(work);
        work.unit.lock_queue(whole_computer);
        for_each_queue(work, [&](const QueueRecord& queue) {
            // A queue with a stream stays, to keep the stream's position.
            if (!queue.outbox || queue.outbox->stream || !queue.holders.empty() || is_in_use(queue)) return;
            work.unit.erase(name_key_of(queue));
            work.edit(queue.id).deleted = true;
            reduce(work.edit_computer().outgoing_queues);
        });
    });
}

}  // namespace mqport::engine
