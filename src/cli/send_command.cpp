#include <fmt/core.h>

#include "admin/admin.hpp"
#include "answers.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

struct AcknowledgmentKind {
    std::string_view name;
    LONG value;
};
constexpr AcknowledgmentKind acknowledgment_kinds[] = {
    {"none", MQMSG_ACKNOWLEDGMENT_NONE},
    {"nack-reach-queue", MQMSG_ACKNOWLEDGMENT_NACK_REACH_QUEUE},
    {"full-reach-queue", MQMSG_ACKNOWLEDGMENT_FULL_REACH_QUEUE},
    {"nack-receive", MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE},
    {"full-receive", MQMSG_ACKNOWLEDGMENT_FULL_RECEIVE},
};

std::vector<std::string> acknowledgment_names() {
    std::vector<std::string> names;
    for (const auto& [name, value] : acknowledgment_kinds) names.emplace_back(name);
    return names;
}

LONG acknowledgments_asked(const Invocation& given) {
    std::string asked = upper_case(given.text("--ack"));
    std::ranges::replace(asked, '_', '-');
    for (const auto& [name, value] : acknowledgment_kinds) {
        if (asked == upper_case(name)) return value;
    }
    try {
        return static_cast<LONG>(
            given.number("--ack", INT32_MIN, INT32_MAX).value_or(MQMSG_ACKNOWLEDGMENT_NONE));
    } catch (const UsageError&) {
        throw UsageError{
            fmt::format("--ack is \"{}\". Give none, nack-reach-queue, full-reach-queue, nack-receive, "
                        "full-receive, or the number that Ack would have.",
                        abridged(given.text("--ack")))};
    }
}

ComPtr<IMSMQMessage4> message_from_options(const Invocation& given) {
    auto message = create_object<IMSMQMessage4>(CLSID_MSMQMessage);
    check(message->put_Label(bstr_of(given.text("--label")).get()));
    if (const auto priority = given.number("--priority", MQ_MIN_PRIORITY, MQ_MAX_PRIORITY))
        check(message->put_Priority(static_cast<LONG>(*priority)));
    if (const auto seconds = given.limit("--time-to-receive"))
        check(message->put_MaxTimeToReceive(static_cast<LONG>(*seconds)));
    if (given.has("--recoverable")) check(message->put_Delivery(MQMSG_DELIVERY_RECOVERABLE));
    if (given.has("--dead-letter")) check(message->put_Journal(MQMSG_DEADLETTER));

    const LONG acknowledgments = acknowledgments_asked(given);
    check(message->put_Ack(acknowledgments));
    if (given.has("--admin-queue")) {
        // MSMQ does not look, and the acknowledgments for a misspelt name would go nowhere.
        open_queue(given.text("--admin-queue"), MQ_SEND_ACCESS);
        check(message->putref_AdminQueueInfo(queue_info(given.text("--admin-queue")).get()));
    } else if (acknowledgments != MQMSG_ACKNOWLEDGMENT_NONE) {
        throw UsageError{"--ack needs a queue for the acknowledgments. Give --admin-queue too."};
    }
    return message;
}

Variant body_to_send(const Invocation& given) {
    if (given.has("BODY")) return Variant{bstr_of(given.text("BODY"))};
    const auto bytes =
        Input{given.has("--file") ? given.text("--file") : "-"}.read_all(engine::max_message_size);
    if (!bytes) {
        throw std::runtime_error{
            fmt::format("{}: The body is over the limit of {} bytes for a message. Split it.",
                        result_title(MQ_ERROR_INSUFFICIENT_RESOURCES), engine::max_message_size)};
    }
    return Variant{SafeArray::from_bytes(bytes->data(), bytes->size())};
}

int send_message(const Invocation& given) {
    const Json receipt = send_as_given(given);
    if (given.json()) print_json(receipt);
    return exit_success;
}

}  // namespace

Json send_as_given(const Invocation& given) {
    given.forbid_together("BODY", "--file");
    const auto message = message_from_options(given);
    const auto queue = open_queue(given.text("QUEUE"), MQ_SEND_ACCESS);
    check(message->put_Body(body_to_send(given)));

    admin::be_strict();
    const auto send = [&](bool transactional) {
        check(message->Send(queue.get(),
                            Variant{LONG{transactional ? MQ_SINGLE_MESSAGE : MQ_NO_TRANSACTION}}.get()));
    };
    if (given.has("--transactional")) {
        send(true);
    } else {
        send_in_either_mode(false, send);
    }

    Variant id;
    check(message->get_Id(id.put()));
    const std::span bytes{static_cast<const std::uint8_t*>(id.parray->pvData),
                          id.parray->rgsabound[0].cElements};
    return {{"Id", base64_of(bytes)}};
}

Command send_command() {
    return {
        .name = "send",
        .summary = "Send a message; fails if a local queue would discard it",
        .arguments = {queue_argument,
                      {"BODY", "A text body. Without it, the bytes of standard input or --file",
                       Argument::Count::optional}},
        .options = {{"--file", "FILE", "Send this file's bytes"},
                    {"--label", "TEXT", "The message's label"},
                    {"--priority", "0-7", "Higher goes first (default: 3). Transactional messages have none"},
                    {"--recoverable", nullptr, "Wait until the message is on the disk"},
                    {"--transactional", nullptr,
                     "Send in a transaction. For a local queue this is automatic"},
                    {"--time-to-receive", "SECONDS", "Discard it if it is not received in time"},
                    {"--dead-letter", nullptr, "If it is discarded, keep it in a dead-letter queue"},
                    {"--ack", "KIND", "nack-reach-queue, full-reach-queue, nack-receive or full-receive",
                     false, acknowledgment_names},
                    {"--admin-queue", "QUEUE", "Where the acknowledgments go"}},
        .example =
            "mqport send orders 'two coffees' --label table-4\nmqport send orders --recoverable < order.xml",
        .run = send_message,
    };
}

}  // namespace mqport::cli
