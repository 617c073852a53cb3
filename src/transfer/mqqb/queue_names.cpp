#include "queue_names.hpp"

#include "engine/error.hpp"

namespace mqport::transfer {
namespace {

using engine::Guid;
using engine::Text;
using engine::TextView;

/// The values of the DQ, AQ and RQ flags.
enum class QueueType : unsigned {
    none,
    same_as_admin,
    private_at_source,
    private_at_destination,
    private_at_admin,
    public_queue,
    private_elsewhere,
    direct,
};
constexpr int destination_shift = 10, admin_shift = 13, response_shift = 16;

enum class ElementType : unsigned { public_queue = 1, private_queue = 2, direct = 3, list = 6 };
constexpr unsigned destination_list = 0x64, admin_list = 0xC8, response_list = 0x12C, list_signature = 0x15E;

constexpr TextView direct_prefix = u"DIRECT=";
/// The number that [MS-MQQB] 2.2.4 gives the order queue.
constexpr std::uint32_t order_queue_number = 4;

Text direct_name(const Text& text) {
    const bool has_prefix =
        engine::fold_case(TextView{text}.substr(0, direct_prefix.size())) == direct_prefix;
    return has_prefix ? text : Text{direct_prefix} + text;
}

Text private_name(const Guid& computer, std::uint32_t number) {
    return engine::PrivateName{computer, number}.text();
}

/// `host` is the computer of a private queue; it is read if the packet gives it.
Text read_queue_name(Reader& in, QueueType type, Guid& host) {
    switch (type) {
        case QueueType::none:
        case QueueType::same_as_admin: return {};
        case QueueType::public_queue: return u"PUBLIC=" + in.guid().text();
        case QueueType::direct: {
            Text name = direct_name(in.text(in.u16()));
            in.align();
            return name;
        }
        case QueueType::private_elsewhere: host = in.guid(); break;
        default: break;
    }
    return private_name(host, in.u32());
}

/// An acknowledgment repeats names that a peer chose. What a packet cannot carry is left out of it.
std::vector<engine::FormatName> carriable_names(const Text& joined) {
    if (joined.empty()) return {};
    try {
        auto names = engine::parse_format_names(joined);
        std::erase_if(names, [](const engine::FormatName& name) {
            return holds_alternative<engine::UnsupportedName>(name.target) ||
                   holds_alternative<engine::MachineName>(name.target);
        });
        return names;
    } catch (const engine::Error&) {
        return {};
    }
}

QueueType write_queue_name(Writer& out, const Text& text, const Guid& source) {
    const auto names = carriable_names(text);
    if (names.size() != 1 || holds_alternative<engine::ListName>(names[0].target)) return QueueType::none;
    const engine::FormatName& name = names[0];
    if (const auto* by_guid = get_if<engine::PublicName>(&name.target)) {
        out.guid(by_guid->queue);
        return QueueType::public_queue;
    }
    if (const auto* by_number = get_if<engine::PrivateName>(&name.target)) {
        if (by_number->computer != source) out.guid(by_number->computer);
        out.u32(by_number->number);
        return by_number->computer == source ? QueueType::private_at_source : QueueType::private_elsewhere;
    }
    const TextView bare = TextView{name.text}.substr(direct_prefix.size());
    out.u16(2 * (bare.size() + 1));
    out.terminated_text(bare);
    out.align();
    return QueueType::direct;
}

Text read_element(Reader& in) {
    const auto type = static_cast<ElementType>(in.u16());
    if (type == ElementType::direct) return direct_name(in.terminated_text());
    in.align();
    const Guid guid = in.guid();
    if (type == ElementType::private_queue) return private_name(guid, in.u32());
    if (type == ElementType::public_queue) return u"PUBLIC=" + guid.text();
    if (type == ElementType::list) return u"DL=" + guid.text();
    malformed("{} is not a type of format name", static_cast<unsigned>(type));
}

void write_element(Writer& out, const engine::FormatName& name) {
    const auto start = [&](ElementType type, const Guid& guid) {
        out.u16(static_cast<unsigned>(type));
        out.align();
        out.guid(guid);
    };
    if (const auto* by_guid = get_if<engine::PublicName>(&name.target)) {
        start(ElementType::public_queue, by_guid->queue);
    } else if (const auto* list = get_if<engine::ListName>(&name.target)) {
        start(ElementType::list, list->list);
    } else if (const auto* by_number = get_if<engine::PrivateName>(&name.target)) {
        start(ElementType::private_queue, by_number->computer);
        out.u32(by_number->number);
    } else {
        out.u16(static_cast<unsigned>(ElementType::direct));
        out.terminated_text(TextView{name.text}.substr(direct_prefix.size()));
    }
}

Text read_list(Reader& packet, unsigned id) {
    const std::size_t size = packet.u32();
    Reader in{packet.bytes(std::max<std::size_t>(size, 4) - 4)};
    packet.align();
    if (in.u16() != id) malformed("its lists of queues are out of order");
    in.u16();
    const std::uint32_t count = in.u32();
    if (count > engine::max_destinations)
        malformed("it lists {} queues, and the limit is {}", count, engine::max_destinations);
    Text joined;
    for (std::uint32_t i = 0; i < count; ++i) joined.append(i == 0 ? u"" : u",").append(read_element(in));
    return joined;
}

void write_list(Writer& out, unsigned id, const Text& joined) {
    const auto names = carriable_names(joined);
    const std::size_t start = out.offset();
    out.u32(0);
    out.u32(id);
    out.u32(names.size());
    for (const engine::FormatName& name : names) write_element(out, name);
    out.align();
    out.patch_u32(start, out.offset() - start);
}

}  // namespace

void read_queue_names(Reader& in, std::uint32_t flags, const Guid& destination, engine::Message& message) {
    using enum QueueType;
    const auto type_at = [&](int shift) { return static_cast<QueueType>(flags >> shift & 7); };
    const QueueType queue = type_at(destination_shift), admin = type_at(admin_shift),
                    response = type_at(response_shift);
    if (queue != none && queue != private_at_destination && queue != public_queue && queue != direct)
        malformed("{} is not a type of destination queue", static_cast<unsigned>(queue));
    if (admin == same_as_admin || admin == private_at_admin)
        malformed("{} is not a type of administration queue", static_cast<unsigned>(admin));

    const Guid source = engine::computer_of(message.id);
    Guid host = destination;
    message.destination_queue = read_queue_name(in, queue, host);
    if (queue == private_at_destination &&
        message.destination_queue == private_name(host, order_queue_number))
        message.destination_queue = engine::DirectName{false, {u".", true, Text{engine::order_queue}}}.text();
    host = admin == private_at_source ? source : destination;
    message.admin_queue = read_queue_name(in, admin, host);
    if (response != private_at_admin) host = response == private_at_source ? source : destination;
    message.response_queue =
        response == same_as_admin ? message.admin_queue : read_queue_name(in, response, host);
}

std::optional<engine::PrivateName> private_destination(const engine::Message& message) {
    if (message.destination_queue.starts_with(direct_prefix)) return std::nullopt;
    const auto name = engine::parse_destination(message.destination_queue);
    const auto* by_number = name ? get_if<engine::PrivateName>(&name->target) : nullptr;
    return by_number != nullptr ? std::optional{*by_number} : std::nullopt;
}

std::uint32_t write_queue_names(Writer& out, const engine::Message& message) {
    const auto write = [&](const Text& name, int shift) {
        return static_cast<unsigned>(write_queue_name(out, name, engine::computer_of(message.id))) << shift;
    };
    std::uint32_t flags = static_cast<unsigned>(QueueType::private_at_destination) << destination_shift;
    if (const auto by_number = private_destination(message)) {
        out.u32(by_number->number);
    } else {
        flags = write(message.destination_queue, destination_shift);
    }
    flags |= write(message.admin_queue, admin_shift);
    return flags | write(message.response_queue, response_shift);
}

void read_name_lists(Reader& in, engine::Message& message) {
    if (Text names = read_list(in, destination_list); !names.empty()) message.destination = std::move(names);
    // A message has one administration queue here.
    const Text admin_queues = read_list(in, admin_list);
    if (message.admin_queue.empty()) message.admin_queue = admin_queues.substr(0, admin_queues.find(u','));
    message.response_destination = read_list(in, response_list);
    if (in.u16() != list_signature) malformed("its lists of queues have no signature block");
    in.u16();
    in.bytes(in.u32());
}

void write_name_lists(Writer& out, const engine::Message& message) {
    write_list(out, destination_list, message.destination);
    write_list(out, admin_list, {});
    write_list(out, response_list, message.response_destination);
    out.u32(list_signature);
    out.u32(0);
}

}  // namespace mqport::transfer
