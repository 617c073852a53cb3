// [MS-MQMQ] 2.2.18.1.6 lists the classes.
#include "message_classes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text.hpp"

namespace mqport::cli {
namespace {

constexpr NamedClass named_classes[] = {
    {0x0000, "NORMAL", "An ordinary message, which a program sent."},
    {0x0001, "REPORT", "A report on the route that a traced message took."},
    {0x0002, "ACK_REACH_QUEUE", "The message reached its queue."},
    {0x00FF, "ORDER_ACK", "One computer tells another which transactional messages it has accepted."},
    {0x4000, "ACK_RECEIVE", "A program received the message."},
    {0x8000, "NACK_BAD_DST_Q", "The destination queue does not exist. Check its name, or create it."},
    {0x8001, "NACK_PURGED", "The message was purged before it reached its queue."},
    {0x8002, "NACK_REACH_QUEUE_TIMEOUT",
     "The message did not reach its queue in time. Check the outgoing queue, or allow it longer."},
    {0x8003, "NACK_Q_EXCEED_QUOTA", "The destination queue was full. Receive from it, or raise its quota."},
    {0x8004, "NACK_ACCESS_DENIED", "The sender may not send to the destination queue."},
    {0x8005, "NACK_HOP_COUNT_EXCEEDED", "The message passed through too many computers."},
    {0x8006, "NACK_BAD_SIGNATURE", "The destination could not authenticate the message."},
    {0x8007, "NACK_BAD_ENCRYPTION",
     "The destination could not decrypt the message, or its queue wants another privacy level."},
    {0x8008, "NACK_COULD_NOT_ENCRYPT", "The sender's computer could not encrypt the message."},
    {0x8009, "NACK_NOT_TRANSACTIONAL_Q",
     "A transactional message was sent to a queue that is not transactional. Send it outside a transaction."},
    {0x800A, "NACK_NOT_TRANSACTIONAL_MSG",
     "A message that is not transactional was sent to a transactional queue. Send it in a transaction."},
    {0x800B, "NACK_UNSUPPORTED_CRYPTO_PROVIDER",
     "The destination does not have the message's encryption provider."},
    {0x800C, "NACK_SOURCE_COMPUTER_GUID_CHANGED",
     "The sending computer's GUID changed before the message was delivered."},
    {0xC000, "NACK_Q_DELETED", "The queue was deleted before the message was received."},
    {0xC001, "NACK_Q_PURGED", "The queue was purged before the message was received."},
    {0xC002, "NACK_RECEIVE_TIMEOUT",
     "Nobody received the message in time. Check its receiver, or allow it longer."},
    {0xC003, "NACK_RECEIVE_TIMEOUT_AT_SENDER",
     "The sender's computer did not hear in time that the message was received, though it may have been."},
    {0xC004, "NACK_RECEIVE_REJECTED", "The program that received the message rejected it."},
};

}  // namespace

const NamedClass* class_numbered(std::int64_t number) {
    const auto* found = std::ranges::find(named_classes, number, &NamedClass::number);
    return found != std::end(named_classes) ? found : nullptr;
}

const NamedClass* class_named(std::string_view name) {
    constexpr std::string_view prefix = "MQMSG_CLASS_";
    std::string wanted = upper_case(name);
    if (wanted.starts_with(prefix)) wanted.erase(0, prefix.size());
    const auto* found = std::ranges::find_if(named_classes, [&](const NamedClass& each) {
        return each.name == wanted || each.name == "NACK_" + wanted;
    });
    return found != std::end(named_classes) ? found : nullptr;
}

std::string class_name(engine::MessageClass message_class) {
    const auto number = static_cast<std::uint16_t>(message_class);
    const NamedClass* named = class_numbered(number);
    return named != nullptr ? std::string{named->name} : fmt::format("0x{:04X}", number);
}

std::vector<std::string> all_class_names() {
    std::vector<std::string> names;
    for (const NamedClass& each : named_classes) names.emplace_back(each.name);
    return names;
}

}  // namespace mqport::cli
