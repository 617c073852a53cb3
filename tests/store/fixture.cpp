#include "fixture.hpp"

#include <boost/endian/conversion.hpp>

#include "engine/keys.hpp"
#include "sqlite/format.hpp"
#include "sqlite/sqlite_store.hpp"

namespace store_tests::fixture {
namespace {

using store::sqlite::Database;
using store::sqlite::Statement;

std::string dump_of(const fs::path& directory) {
    store::fold_sqlite_store(directory);
    const Database database{directory / "store.db"};
    std::string dump = "-- A store that holds every kind of record. See docs/format.md.\n";
    for (const char* query : {
             "SELECT 'PRAGMA application_id = ' || application_id FROM pragma_application_id",
             "SELECT 'PRAGMA user_version = ' || user_version FROM pragma_user_version",
             "SELECT 'BEGIN'",
             "SELECT sql FROM sqlite_master WHERE type = 'table' AND name != 'bookmark'",
             "SELECT printf('INSERT INTO messages VALUES (%d, %s)', key, quote(value)) FROM messages",
             "SELECT printf('INSERT INTO records VALUES (%s, %s)', quote(key), quote(value)) FROM records",
             "SELECT printf('INSERT INTO held VALUES (%s, %s)', quote(key), quote(value)) FROM held",
             "SELECT 'COMMIT'",
         }) {
        Statement lines{database, query};
        while (lines.step()) dump.append(lines.bytes(0)).append(";\n");
    }
    return dump;
}

void receive_from_peer(const Computer& computer) {
    Message plain = labelled("plain");
    plain.id = make_id(peer.id, 31);
    plain.destination_queue = named("plain");
    plain.response_queue = u"PRIVATE=" + peer.id.text() + u"\\10";
    accept_arrival(*computer, peer, {plain, std::nullopt});

    Message first = labelled("first");
    first.id = make_id(peer.id, 32);
    first.destination_queue = named("orders");
    accept_arrival(*computer, peer, {first, Sequence{77, 5, 0}});
    // Twice, so that one is rejected.
    for (int i = 0; i < 2; ++i) accept_arrival(*computer, peer, {full_message(), Sequence{77, 6, 5}, true});
}

/// Of four messages, the first has its order acknowledgment and the second its final one.
void send_to_peer(const Computer& computer, ManualClock& clock) {
    Message message = labelled("tracked");
    message.journal = journal::dead_letter;
    for (int i = 0; i < 4; ++i) computer.open(outgoing, Access::send).send(message, single_message);
    const Route route = routes(*computer).routes.at(0);
    attach_route(*computer, route, peer);
    const std::uint64_t sequence = take_departures(*computer, route.queue, 4).at(0).transmission.sequence->id;
    for (int i = 0; i < 2; ++i) apply_order_ack(*computer, peer.id, {sequence, 1});

    accept_arrival(*computer, peer, {final_ack(computer, sequence, 2), std::nullopt});

    clock.advance(30s);
    take_departures(*computer, route.queue, 1);
    pause_queue(*computer, named(outgoing));
}

std::string play_and_dump(const fs::path& directory) {
    const auto clock = std::make_shared<ManualClock>();
    const Computer computer{directory, clock};
    set_aliases(*computer, {u"alias", u"192.0.2.1"});
    become_server(*computer, {u"192.0.2.2"});
    set_computer_quota(*computer, 5000);
    create_queue(*computer, u"here\\private$\\orders", full_properties());
    computer.create("plain");
    const Text news = create_queue(*computer, u"here\\news", {}).format_name;
    create_distribution_list(*computer, {named("plain"), news});
    for (int i = 0; i < 2; ++i) computer.open("orders", Access::receive).purge();
    receive_from_peer(computer);

    Handle orders = computer.open("orders", Access::receive, ShareMode::deny_receive);
    const Handle poison = computer.open("orders;poison", Access::move);
    Handle sender = computer.open("orders", Access::send);
    for (const char* label : {"moving", "moved"}) sender.send(labelled(label), single_message);
    const auto last = [&] { return orders.read({.seek = Seek::lookup_last})->lookup_id; };
    orders.move(last(), poison);

    send_to_peer(computer, *clock);
    QueueChanges changes;
    changes.authenticate = true;
    update_queue(*computer, news, changes);
    computer.create("gone");
    computer.send("gone", "doomed");
    delete_queue(*computer, named("gone"));
    set_connected(*computer, false);

    const Enlistment transaction = computer.begin();
    sender.send(labelled("staged"), transaction);
    const auto claimed = orders.read({.seek = Seek::lookup_next,
                                      .remove = true,
                                      .lookup_id = orders.read({})->lookup_id,
                                      .enlistment = transaction,
                                      .allow_peek = true});
    orders.reject(claimed->lookup_id);
    orders.move(last(), poison, transaction);
    const Handle peeker = computer.open("orders", Access::peek),
                 second = computer.open("orders", Access::peek);
    return dump_of(directory);
}

void read_group(Unit& unit, Key from, std::map<Key, std::string>& records) {
    while (const auto entry = unit.first_from(from)) {
        records.emplace(entry->key, entry->value);
        from = entry->key;
        if (from.table == Table::messages) {
            ++from.number;
        } else {
            from.name += '\0';
        }
    }
}

}  // namespace

Message full_message() {
    Message m;
    m.body = Bytes{1, 2, 3, 0, 255};
    m.body_type = 0x2011;
    m.body_form = BodyForm::raw;
    m.label = u"caf\u00E9 \U0001F375";
    m.priority = 6;
    m.recoverable = true;
    m.acknowledge = ack::not_arrived;
    m.journal = journal::copy;
    m.app_specific = 0xFEDCBA98;
    m.correlation_id = make_id(Guid{{0xC1}}, 11);
    m.time_to_reach_queue = 1000;
    m.time_to_be_received = 2000;
    m.admin_queue = u"DIRECT=OS:there\\private$\\admin";
    m.response_queue = u"DIRECT=OS:there\\private$\\replies";
    m.response_destination = u"DIRECT=OS:there\\private$\\a,DIRECT=OS:there\\private$\\b";
    m.dead_letter_queue = u"there\\private$\\dead";
    m.extension = {4, 5};
    m.authentication_level = 8;
    m.hash_algorithm = 0x800E;
    m.encryption_algorithm = 0x6610;
    m.sender_id_type = 2;
    m.sender_certificate = {6};
    m.connector_type = Guid{{0xD1}};
    m.message_class = MessageClass{0x0123};
    m.sender_id = {7};
    m.signature = {8};
    m.symmetric_key = {9};
    m.provider_type = 24;
    m.provider_name = u"provider";
    m.id = make_id(peer.id, 33);
    m.sent_time = start_time - 5s;
    m.destination = named("orders") + u",DIRECT=OS:elsewhere\\private$\\orders";
    m.destination_queue = named("orders");
    m.transaction_id = make_id(peer.id, 34);
    m.last_in_transaction = true;
    m.abort_count = 12;
    m.move_count = 13;
    m.last_move_time = start_time - 4s;
    return m;
}

Message final_ack(const Computer& computer, std::uint64_t sequence_id, std::uint8_t number) {
    Message verdict;
    verdict.id = make_id(peer.id, 40 + number);
    verdict.message_class = MessageClass::ack_receive;
    verdict.destination_queue = named("order_queue$");
    Bytes body(36);
    boost::endian::store_little_u64(body.data(), sequence_id);
    body[8] = number;
    std::ranges::copy((*computer).computer_id().bytes, &body[16]);
    verdict.body = body;
    return verdict;
}

QueueProperties full_properties() {
    QueueProperties p;
    p.label = u"Orders";
    p.service_type = Guid{{0xE1}};
    p.journal = true;
    p.quota = 900;
    p.journal_quota = 800;
    p.base_priority = -2;
    p.privacy_level = 0;
    p.multicast_address = u"234.1.1.1:8001";
    p.transactional = true;
    p.world_readable = true;
    return p;
}

int present_version() { return static_cast<int>(store::sqlite::released_migrations().size()); }

fs::path dump_file(int version, const std::string& kind) {
    return fs::path{FIXTURES} / ("version" + std::to_string(version) + kind + ".sql");
}

void load(const fs::path& dump, const fs::path& directory) {
    write_file(directory / "store.db", "");
    Database{directory / "store.db"}.execute(read_file(dump).c_str());
}

std::map<Key, std::string> all_records(const std::string& location) {
    std::vector<std::uint64_t> groups{names_of::subqueues(orders_id), far_sequence};
    for (QueueId group = 0; group <= gone_id; ++group) groups.push_back(group);
    std::map<Key, std::string> records;
    store::open(location)->run([&](Unit& unit) {
        for (std::size_t table = 0; table < table_count; ++table) {
            for (const std::uint64_t group : groups) {
                if (table != 0 || group < all_outgoing)
                    read_group(unit, {static_cast<Table>(table), group}, records);
            }
        }
    });
    return records;
}

TEST_CASE("Write the fixture of the present format version", "[.write-fixture]") {
    const support::TemporaryDirectory place;
    write_file(dump_file(present_version()), play_and_dump(place.path()));
}

}  // namespace store_tests::fixture
