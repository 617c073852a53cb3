// Settings, distribution lists and the state of queues.
#include <algorithm>
#include <map>

#include "admin/queue_users.hpp"
#include "calls.hpp"
#include "engine/names.hpp"
#include "engine/survey.hpp"
#include "idl/results.hpp"

namespace mqport::admin {
namespace {

Kind kind_of(const engine::QueueStatus& status) {
    if (status.is_outgoing) return Kind::outgoing;
    if (status.type == engine::QueueType::machine) return Kind::system;
    const engine::Suffix suffix = engine::parse_format_name(status.format_name).suffix;
    if (suffix != engine::Suffix::none)
        return suffix == engine::Suffix::journal ? Kind::journal : Kind::subqueue;
    return status.type == engine::QueueType::public_queue ? Kind::public_queue : Kind::private_queue;
}

/// Discards are counted under a queue's direct name.
Text discard_key(const engine::QueueStatus& status) {
    return engine::fold_case(status.path_name.empty() ? status.format_name
                                                      : u"DIRECT=OS:" + status.path_name);
}

Discards described(const engine::DiscardCount& counted) {
    return {counted.cause, engine::describe_cause(counted.cause), counted.count};
}

std::vector<Queue> survey(engine::Engine& computer) {
    std::map<Text, Queue> by_name;
    for (auto& [status, properties] : engine::survey_queues(computer)) {
        Queue& queue = by_name[discard_key(status)];
        queue = {kind_of(status), std::move(status), std::move(properties)};
    }
    for (const engine::DiscardCount& counted : engine::discard_counts(computer)) {
        Queue& queue = by_name[engine::fold_case(counted.format_name)];
        if (queue.kind == Kind::missing) queue.status.format_name = counted.format_name;
        queue.discards.push_back(described(counted));
    }

    std::vector<Queue> queues;
    queues.reserve(by_name.size());
    for (auto& [name, queue] : by_name) queues.push_back(std::move(queue));
    std::ranges::stable_sort(queues, {}, &Queue::kind);
    return queues;
}

}  // namespace

engine::ComputerSettings settings() { return on_engine(engine::computer_settings); }
void set_quota(std::uint32_t kilobytes) { on_engine(engine::set_computer_quota, kilobytes); }
void be_strict() {
    on_engine([](engine::Engine& computer) { computer.set_strict(true); });
}

Text create_distribution_list(const std::vector<Text>& members) {
    return on_engine(engine::create_distribution_list, members);
}
void delete_distribution_list(TextView format_name) {
    on_engine(engine::delete_distribution_list, format_name);
}
std::vector<engine::DistributionList> distribution_lists() {
    return on_engine(engine::list_distribution_lists);
}

std::vector<Queue> all_queues() { return on_engine(survey); }

Queue inspect(IMSMQQueue4& open_queue) {
    return on_handle(open_queue, [](engine::Handle& handle) {
        engine::Engine& computer = *handle.engine();
        const engine::QueueStatus status = engine::full_queue_status(computer, handle.format_name());
        Queue queue{kind_of(status), status};
        if (queue.kind == Kind::private_queue || queue.kind == Kind::public_queue)
            queue.properties = engine::describe_queue(computer, handle.format_name()).properties;
        const Text key = discard_key(status);
        for (const engine::DiscardCount& counted : engine::discard_counts(computer)) {
            if (engine::fold_case(counted.format_name) == key) queue.discards.push_back(described(counted));
        }
        return queue;
    });
}

std::vector<engine::QueueUser> queue_users(IMSMQQueue4& open_queue) {
    return on_handle(open_queue, [](engine::Handle& handle) {
        return engine::queue_users(*handle.engine(), handle.format_name());
    });
}

std::optional<HRESULT> result_named(std::string_view name) { return hresult_named(name); }

}  // namespace mqport::admin
