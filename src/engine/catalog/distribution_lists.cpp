#include "catalog/distribution_lists.hpp"

#include <set>

#include "calls.hpp"
#include "names/lookup.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

DistributionList require_list(UnitOfWork& work, const FormatName& name) {
    const auto* list_name = get_if<ListName>(&name.target);
    if (list_name == nullptr) {
        fail(Errc::unsupported_formatname_operation, "{} is not a distribution list. Give a DL= name.",
             quote(name.text));
    }
    auto list = work.load<DistributionList>(list_key(list_name->list));
    if (!list) {
        fail(Errc::queue_not_found, "There is no distribution list {} on computer {}. Check the name.",
             quote(name.text), quote(work.computer().settings.name));
    }
    return std::move(*list);
}

void require_member(UnitOfWork& work, const FormatName& member) {
    if (holds_alternative<ListName>(member.target)) {
        require_list(work, member);
        return;
    }
    require_single_queue_name(member);
    if (member.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "{} cannot be sent to, so it cannot be in a distribution list. Name its queue.",
             quote(member.text));
    }
    if (!remote_queue(work, member) && find_local(work, member) == nullptr) {
        fail_queue_not_found(work, member.text);
    }
}

}  // namespace

std::vector<FormatName> expand_lists(UnitOfWork& work, std::vector<FormatName> names) {
    std::vector<FormatName> queues;
    std::set<Guid> expanded;
    for (std::size_t next = 0; next < names.size(); ++next) {
        FormatName name = std::move(names[next]);
        const auto* list = get_if<ListName>(&name.target);
        if (list == nullptr) {
            queues.push_back(std::move(name));
        } else if (expanded.insert(list->list).second) {
            for (const Text& member : require_list(work, name).members)
                names.push_back(parse_format_name(member));
            if (names.size() - expanded.size() > max_destinations) {
                fail(Errc::insufficient_resources, "{} leads to more than {} destinations. Split the list.",
                     quote(name.text), max_destinations);
            }
        }
    }
    return queues;
}

Text create_distribution_list(Engine& engine, const std::vector<Text>& members) {
    if (members.empty() || members.size() > max_destinations) {
        fail(Errc::invalid_parameter, "A distribution list cannot have {} members. Give it 1 to {}.",
             members.size(), max_destinations);
    }
    return call(engine, Call::create_queue, [&](UnitOfWork& work) {
        const Guid id = Guid::random();
        DistributionList list{u"DL=" + id.text(), {}};
        for (const Text& text : members) {
            FormatName member = parse_format_name(text);
            require_member(work, member);
            list.members.push_back(std::move(member.text));
        }
        work.save(list_key(id), list);
        work.unit.make_durable();
        return list.format_name;
    });
}

void delete_distribution_list(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    call(engine, Call::delete_queue, [&](UnitOfWork& work) {
        work.unit.lock_queue(whole_computer);
        require_list(work, name);
        work.unit.erase(list_key(get<ListName>(name.target).list));
        work.unit.make_durable();
    });
}

std::vector<DistributionList> list_distribution_lists(Engine& engine) {
    return call(engine, Call::manage,
                [](UnitOfWork& work) { return work.load_all<DistributionList>(Table::lists); });
}

}  // namespace mqport::engine
