// The codec: the specification's examples, round trips, and damaged packets.
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "store/harness.hpp"
#include "transfer/packets.hpp"

namespace network_tests {
namespace {

using namespace store_tests;
using namespace transfer;
using nlohmann::json;

Bytes from_hex(const std::string& hex) {
    Bytes bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2)
        bytes.push_back(static_cast<std::uint8_t>(std::stoi(hex.substr(i, 2), nullptr, 16)));
    return bytes;
}

/// The fields that a packet decodes to, as JSON pointers into the reference's "expected".
json fields_of(const EstablishConnection& packet) {
    return {{"/EstablishConnectionHeader/ClientGuid", to_utf8(packet.client.text())},
            {"/EstablishConnectionHeader/ServerGuid", to_utf8(packet.server.text())},
            {"/EstablishConnectionHeader/TimeStamp", packet.timestamp},
            {"/EstablishConnectionHeader/OperatingSystemBits/SE", int{packet.sent_no_ping}},
            {"/InternalHeader/FlagBits/CS", int{packet.refused}}};
}
json fields_of(const ConnectionParameters& packet) {
    return {{"/ConnectionParametersHeader/RecoverableAckTimeout", packet.recoverable_ack_timeout},
            {"/ConnectionParametersHeader/AckTimeout", packet.ack_timeout},
            {"/ConnectionParametersHeader/WindowSize", packet.window}};
}
json fields_of(const SessionAck& packet) {
    return {{"/SessionHeader/AckSequenceNumber", packet.received},
            {"/SessionHeader/RecoverableMsgAckSeqNumber", packet.first_stored},
            {"/SessionHeader/RecoverableMsgAckFlags", packet.stored},
            {"/SessionHeader/UserMsgSequenceNumber", packet.sent},
            {"/SessionHeader/RecoverableMsgSeqNumber", packet.recoverable_sent},
            {"/SessionHeader/WindowSize", packet.window}};
}
json fields_of(const UserMessage& packet) {
    const Message& m = packet.transmission.message;
    const std::string user = "/UserHeader/", properties = "/MessagePropertiesHeader/";
    CHECK(std::ranges::count(m.body, 'a') == 1000);
    return {{"/BaseHeader/FlagBits/PR", m.priority},
            {"/BaseHeader/TimeToReachQueue", m.time_to_reach_queue},
            {user + "SourceQueueManager", to_utf8(computer_of(m.id).text())},
            {user + "MessageID", ordinal_of(m.id)},
            {user + "TimeToBeReceived", m.time_to_be_received},
            {user + "SentTime", m.sent_time.time_since_epoch().count() / 1000},
            {user + "FlagBits/DM", int{m.recoverable}},
            {user + "FlagBits/TH", int{m.transactional}},
            {user + "DestinationQueue/DirectFormatName", to_utf8(m.destination_queue.substr(7))},
            {"/SecurityHeader/FlagBits/ST", m.sender_id_type},
            {"/SecurityHeader/SenderIdSize", m.sender_id.size()},
            {properties + "Flags", m.acknowledge},
            {properties + "MessageClass", m.message_class},
            {properties + "BodyType", m.body_type},
            {properties + "ApplicationTag", m.app_specific},
            {properties + "MessageSize", m.body.size()},
            {properties + "HashAlgorithm", m.hash_algorithm},
            {properties + "EncryptionAlgorithm", m.encryption_algorithm},
            {properties + "Label", to_utf8(m.label)}};
}

class Maker {
public:
    explicit Maker(unsigned seed) : random_{seed} {}
    std::uint32_t any() { return static_cast<std::uint32_t>(random_()); }
    std::uint16_t any_short() { return static_cast<std::uint16_t>(any()); }
    std::uint8_t below(unsigned limit) { return static_cast<std::uint8_t>(any() % limit); }
    bool coin() { return below(2) == 0; }
    Guid guid() { return {{below(256), below(256), 1}}; }

    Transmission transmission() {
        Transmission made;
        Message& m = made.message;
        m.id = make_id(guid(), any());
        m.sent_time = TimePoint{std::chrono::seconds{any()}};
        m.destination_queue = u"DIRECT=OS:host\\" + Text(1 + below(4), u'\u00E9');
        m.destination = coin() ? m.destination_queue : names(computer_of(m.id));
        m.admin_queue = coin() ? Text{} : name(computer_of(m.id));
        m.response_queue = coin() ? Text{} : name(computer_of(m.id));
        m.response_destination = coin() ? Text{} : names(computer_of(m.id));
        m.label = Text(coin() ? below(4) : max_label_length, char16_t{0xD800});
        Bytes body;
        for (Bytes* data :
             {&body, &m.extension, &m.sender_id, &m.signature, &m.symmetric_key, &m.sender_certificate})
            data->assign(coin() ? 0 : below(9), below(256));
        m.body = body;
        for (std::uint32_t* number :
             {&m.body_type, &m.app_specific, &m.time_to_reach_queue, &m.time_to_be_received, &m.privacy_level,
              &m.hash_algorithm, &m.encryption_algorithm}) {
            *number = any();
        }
        m.sender_id_type = m.sender_id.empty() ? 0 : 1;
        if (coin()) std::tie(m.provider_name, m.provider_type) = std::pair{Text(1 + below(3), u'p'), any()};
        if (coin()) m.connector_type = guid();
        m.correlation_id = make_id(guid(), any());
        m.message_class = static_cast<MessageClass>(any());
        m.acknowledge = below(16);
        m.journal = below(4);
        m.trace = coin();
        m.transactional = coin();
        m.recoverable = m.transactional || coin();
        m.priority = m.transactional ? 0 : below(8);
        if (!m.transactional) return made;
        made.sequence = Sequence{std::uint64_t{any()} << 32 | any(), any() | 0x100, below(256)};
        made.wants_final_ack = coin();
        m.transaction_id = make_id(computer_of(m.id), any() >> 12);
        m.first_in_transaction = coin();
        m.last_in_transaction = coin();
        return made;
    }

private:
    Text name(const Guid& source) {
        if (coin()) return u"DIRECT=TCP:192.0.2.1\\private$\\" + Text(1 + below(4), u'q');
        return coin() ? u"PUBLIC=" + guid().text()
                      : u"PRIVATE=" + (coin() ? source : guid()).text() + u"\\0000001f";
    }
    Text names(const Guid& source) {
        Text joined = coin() ? u"DL=" + guid().text() : name(source);
        while (coin()) joined += u"," + name(source);
        return joined;
    }

    std::mt19937 random_;
};

template <class Kind>
Bytes encoded(const Kind& packet) {
    Bytes bytes;
    encode(packet, bytes);
    return bytes;
}

template <class Kind>
bool round_trips(const Kind& packet) {
    const Bytes bytes = encoded(packet);
    return packet_length(bytes) == bytes.size() && get<Kind>(decode(bytes)) == packet;
}

}  // namespace

TEST_CASE("The packets of [MS-MQQB] 4.1 decode to their fields", "[.reference]") {
    std::ifstream file{REFERENCE_DIR "/mqqb-packets.json"};
    if (!file) {
        WARN("Skipped: no reference file mqqb-packets.json; see MQPORT_REFERENCE_DIR");
        return;
    }
    int decoded = 0;
    const json reference = json::parse(file);
    for (const json& example : reference.at("packets")) {
        const std::string id = example.at("id");
        CAPTURE(id);
        const Bytes bytes = from_hex(example.at("hex"));
        if (example.at("type") == "Ping") {
            // It belongs to UDP, which is not used.
            CHECK_THROWS_AS(packet_length(bytes), ProtocolError);
            continue;
        }
        const json& expected = example.at("expected");
        CHECK(packet_length(bytes) == expected.at("BaseHeader").at("PacketSize").get<std::size_t>());
        if (example.at("status") == "truncated") continue;
        const json found = visit([](const auto& packet) { return fields_of(packet); }, decode(bytes));
        for (const auto& field : found.items())
            CHECK(field.value().dump() == expected.at(json::json_pointer{field.key()}).dump());
        ++decoded;
    }
    CHECK(decoded == 6);
}

TEST_CASE("Generated packets come back as they went, in no more than their message's size") {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        CAPTURE(seed);
        Maker make{seed};
        REQUIRE(
            round_trips(EstablishConnection{make.guid(), make.guid(), make.any(), make.coin(), make.coin()}));
        REQUIRE(round_trips(ConnectionParameters{make.any(), make.any(), 1}));
        REQUIRE(round_trips(SessionAck{make.any_short(), make.any_short(), make.any(), make.any_short(),
                                       make.any_short(), 9}));

        const Transmission sent = make.transmission();
        const Bytes bytes = encoded(sent);
        REQUIRE(packet_length(bytes) == bytes.size());
        REQUIRE(bytes.size() <= size_of(sent.message));
        REQUIRE((get<UserMessage>(decode(bytes)).transmission == sent));
    }
}

TEST_CASE("A SessionHeader may follow a message, outside its size") {
    Bytes bytes = encoded(Maker{1}.transmission());
    const SessionAck ack{1, 2, 3, 4, 5, 6};
    const Bytes alone = encoded(ack);
    bytes[2] |= 0x10;
    bytes.insert(bytes.end(), alone.end() - 16, alone.end());
    CHECK(packet_length(bytes) == bytes.size());
    CHECK((get<UserMessage>(decode(bytes)).appended_ack == ack));
}

TEST_CASE("A packet that is cut short is malformed, wherever the cut is") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Bytes bytes = encoded(Maker{seed}.transmission());
        // Up to three bytes are padding.
        for (bytes.resize(bytes.size() - 4); bytes.size() >= 16; bytes.pop_back()) {
            bytes[8] = static_cast<std::uint8_t>(bytes.size());
            bytes[9] = static_cast<std::uint8_t>(bytes.size() >> 8);
            REQUIRE_THROWS_AS(decode(bytes), ProtocolError);
        }
    }
}

}  // namespace network_tests
