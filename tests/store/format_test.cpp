// The stored format: every field of each version's fixture, and the way to later versions.
#include "sqlite/format.hpp"

#include <boost/crc.hpp>

#include "fixture.hpp"
#include "platform/shared_file.hpp"
#include "sqlite/shared_state.hpp"
#include "storage/unit_of_work.hpp"

// Far cheaper to compile than a CHECK for each field.
#define FIELD(...) check_field((__VA_ARGS__), #__VA_ARGS__)

namespace store_tests {
namespace {

using store::sqlite::Database;

using fixture::far_sequence, fixture::gone_id, fixture::orders_id;
constexpr QueueId plain_id = 6, news_id = 8, poison_id = 10, outgoing_id = 11;

void check_field(bool holds, const char* expression) {
    INFO(expression);
    CHECK(holds);
}

struct StoreOfVersion : support::TemporaryDirectory {
    explicit StoreOfVersion(int version) { fixture::load(fixture::dump_file(version), path()); }
};

/// Every record of the fixture, after any migration and before an engine has touched it.
class Records {
public:
    explicit Records(int written_by)
        : version{written_by}, all_{fixture::all_records(StoreOfVersion{version}.path())} {}

    template <class Record>
    Record at(const Key& key) const {
        return decode<Record>(all_.at(key));
    }
    [[nodiscard]] std::vector<Key> keys(Table table) const {
        std::vector<Key> found;
        for (const auto& [key, value] : all_) {
            if (key.table == table) found.push_back(key);
        }
        return found;
    }
    template <class Record>
    Record nth(Table table, std::size_t index = 0) const {
        return at<Record>(keys(table).at(index));
    }

    const int version;

private:
    std::map<Key, std::string> all_;
};

void check_full_message(const StoredMessage& stored) {
    const Envelope envelope = stored.envelope();
    FIELD(envelope.reach_by == start_time + 1000s && envelope.receive_by == start_time + 2000s);
    FIELD(envelope.provenance == Provenance::from_peer);
    FIELD(envelope.return_path->order_queue == u"DIRECT=OS:there\\private$\\order_queue$");
    FIELD(envelope.return_path->sequence == Sequence{77, 6, 5} && envelope.return_path->wants_final_ack);

    const Message found = stored.unpack(), sent = fixture::full_message();
    const auto same = [&](auto... members) { return ((found.*members == sent.*members) && ...); };
    using M = Message;
    FIELD(found.arrived_time == start_time && found.transactional);
    FIELD(same(&M::id, &M::sent_time, &M::destination, &M::destination_queue, &M::message_class, &M::label));
    FIELD(same(&M::priority, &M::recoverable, &M::acknowledge, &M::journal, &M::trace, &M::app_specific));
    FIELD(same(&M::correlation_id, &M::admin_queue, &M::response_queue, &M::response_destination));
    FIELD(same(&M::dead_letter_queue, &M::transaction_id, &M::first_in_transaction, &M::last_in_transaction));
    FIELD(same(&M::abort_count, &M::move_count, &M::last_move_time, &M::privacy_level));
    FIELD(same(&M::authentication_level, &M::hash_algorithm, &M::encryption_algorithm, &M::sender_id_type));
    FIELD(same(&M::sender_certificate, &M::connector_type, &M::sender_id, &M::signature, &M::symmetric_key));
    FIELD(same(&M::provider_type, &M::provider_name, &M::extension, &M::body_type, &M::body_form, &M::body));
}

void check_computer(const Records& records) {
    const auto computer = records.at<ComputerRecord>(computer_key());
    FIELD(computer.id == computer_of(records.nth<Confirmation>(Table::confirmations).held->unpack().id));
    FIELD(computer.settings.name == u"here");
    FIELD(computer.settings.aliases == std::vector<Text>{u"alias", u"192.0.2.1"});
    FIELD(computer.settings.quota == 5000 && !computer.settings.connected);
    std::uint64_t bytes = 0;
    for (const Key& key : records.keys(Table::queues)) bytes += records.at<QueueRecord>(key).bytes;
    bytes += records.nth<Confirmation>(Table::confirmations).bytes;
    FIELD(computer.bytes == bytes && bytes > 0);
    FIELD(computer.last_owner == 1 && computer.last_queue == gone_id + 1);
    FIELD(computer.last_private_number == 0x12);
    FIELD(computer.settings.addresses == std::vector<Text>{u"192.0.2.2"} && computer.server == 1);
    FIELD(computer.outgoing_queues == 1 && computer.streams == 1 && computer.missing_names == 0);
    FIELD(records.nth<std::uint32_t>(Table::streams, 1) == 1);
    FIELD(computer.next_ordinal == (records.version == 1 ? 81 : 17 + 1893456000000 % (1 << 22)));
    FIELD(computer.last_sequence_id == far_sequence);
    FIELD(computer.retired_counter == 2049 && computer.arrivals_seen == (records.version == 1 ? 1 : 2));
    if (records.version > 1) {
        FIELD(computer.ordinals_drawn_at >= start_time && computer.peers == 1);
        FIELD(records.nth<Text>(Table::peers) == fixture::peer.host);
    }
    FIELD(records.keys(Table::owners) == std::vector{owner_key(1)});
    FIELD(records.keys(Table::free_ids) ==
          std::vector<Key>{{Table::free_ids, 0, gone_id}, {Table::free_ids, 0, gone_id + 1}});

    const auto discards = records.nth<DiscardCount>(Table::discards);
    FIELD(discards.format_name == named("gone") && discards.cause == MessageClass::queue_deleted);
    FIELD(discards.count == 1);
}

void check_local_queues(const Records& records) {
    const auto orders = records.at<QueueRecord>(queue_key(orders_id));
    const auto poison = records.at<QueueRecord>(queue_key(poison_id));
    const auto news = records.at<QueueRecord>(queue_key(news_id));
    FIELD(orders.kind == QueueKind::application && !orders.deleted && orders.is_private && !orders.outbox);
    FIELD(orders.name == u"private$\\orders" && orders.number == 0x10 && orders.instance.is_null());
    FIELD(orders.parent == 0 && orders.journal == orders_id + 1);
    FIELD(orders.last_counter == (records.version == 1 ? 2053 : 2052) && orders.newest_writer == 1 &&
          orders.purges == 2);
    FIELD(orders.count == 3 && orders.bytes > poison.bytes && orders.subqueue_bytes == poison.bytes);
    FIELD(poison.kind == QueueKind::subqueue && poison.parent == orders_id && poison.count == 1);
    FIELD(poison.bytes == records.nth<StoredMessage>(Table::messages, 2).header.size);
    FIELD(records.at<QueueRecord>(queue_key(orders.journal)).kind == QueueKind::journal);
    FIELD(records.at<QueueRecord>(queue_key(dead_letter_queue)).kind == QueueKind::system);
    FIELD(news.create_time == start_time && news.modify_time == start_time + 30s);
    FIELD(!news.is_private && news.properties.authenticate && news.properties.privacy_level == 1);

    const QueueProperties given = fixture::full_properties();
    const auto same = [&](auto... members) {
        return ((orders.properties.*members == given.*members) && ...);
    };
    using P = QueueProperties;
    FIELD(same(&P::label, &P::service_type, &P::journal, &P::quota, &P::journal_quota, &P::base_priority));
    FIELD(same(&P::authenticate, &P::privacy_level, &P::multicast_address, &P::transactional,
               &P::world_readable));

    const Holder holder = orders.holders.at(0);
    FIELD(holder.owner == 1 && holder.handles == 4 && holder.receivers == 1 && holder.deniers == 1);
    FIELD(holder.claims == 2 && holder.staged == (records.version == 1 ? 3 : 1) && holder.carriers == 0);
    FIELD(records.keys(Table::holdings) ==
          std::vector{holding_key(1, orders_id), holding_key(1, poison_id), holding_key(1, outgoing_id)});

    FIELD(records.at<QueueId>(name_key(names_of::application_queues, u"private$\\orders")) == orders_id);
    FIELD(records.at<QueueId>(name_key(names_of::outgoing_queues, named(fixture::outgoing))) == outgoing_id);
    FIELD(records.at<QueueId>(public_key(news.instance)) == news_id);
    FIELD(records.at<QueueId>(private_key(0x11)) == plain_id);
    FIELD(records.at<QueueId>(name_key(names_of::subqueues(orders_id), u"poison")) == poison_id);

    const auto list = records.nth<DistributionList>(Table::lists);
    FIELD(records.keys(Table::lists) ==
          std::vector{list_key(Guid::parse(list.format_name.substr(3)).value())});
    FIELD(list.members == std::vector{named("plain"), u"PUBLIC=" + news.instance.text()});
}

void check_transaction(const Records& records) {
    const auto claimed = records.keys(Table::claims);
    const auto rejected = records.at<Claim>(claimed.at(0)), moving = records.at<Claim>(claimed.at(1));
    FIELD(rejected.purges == 2 && rejected.allow_peek && rejected.rejected && rejected.move_to == 0);
    FIELD(rejected.stored.unpack().label == u"first");
    FIELD(!moving.allow_peek && !moving.rejected && moving.move_to == poison_id);
    FIELD(moving.stored.unpack().label == u"moving" &&
          moving.stored.header.provenance == Provenance::sent_here);

    const std::uint32_t sending = records.version == 1 ? 2 : 0;
    const auto receive = records.nth<Step>(Table::steps, sending == 0 ? 1 : 0),
               send = records.nth<Step>(Table::steps, sending);
    FIELD(claim_key(receive.head.queue, receive.head.position) == claimed[0] && !receive.staged);
    FIELD(send.head.queue == orders_id && send.head.position == 0 &&
          send.staged->unpack().label == u"staged");
    FIELD(records.keys(Table::steps).at(sending) ==
          Key{Table::steps, 1,
              std::uint64_t{ordinal_of(send.staged->unpack().transaction_id)} << 32 | sending});
}

void check_sending_stream(const Records& records) {
    const auto queue = records.at<QueueRecord>(queue_key(outgoing_id));
    const Outbox& outbox = queue.outbox.value();
    FIELD(queue.kind == QueueKind::outgoing && queue.count == 3 && queue.holders.at(0).carriers == 1);
    FIELD(fold_case(outbox.host) == u"THERE" && outbox.paused && outbox.last_used == start_time + 30s);
    FIELD(outbox.peer == fixture::peer.id && outbox.next_hop == u"there");
    FIELD(outbox.carried == std::array<std::uint64_t, 8>{0, 0, 0, 0, 0, 0, 0, 2050});

    const SendingStream& stream = outbox.stream.value();
    FIELD(stream.sequence_id == far_sequence && stream.next_number == 5);
    FIELD(stream.last_ack == Sequence{far_sequence, 1, 0} && stream.last_ack_count == 2);
    FIELD(stream.last_ack_time == start_time && stream.no_ack_count == 3 && stream.no_read_count == 1);
    FIELD(stream.resend_count == 1 && stream.resend_at == start_time + 60s);
    FIELD(records.at<QueueId>({Table::sequences, far_sequence}) == outgoing_id);
    FIELD(records.at<Sequence>({Table::unacknowledged, outgoing_id, 7ULL << 56 | 2051}) ==
          Sequence{far_sequence, 3, 2});
    if (records.version > 1) {
        FIELD(stream.begun_by == 1 && stream.awaited == 0 && !stream.has_probed && stream.unread_bytes > 0);
        FIELD(queue.next_expiry == start_time + 96h && !queue.clearing && queue.endings.empty());
        FIELD(records.keys(Table::expiries).back() ==
              Key{Table::expiries, outgoing_id, 1893801600000, key_part(7ULL << 56 | 2052)});
        FIELD(records.at<QueueId>(busy_key(outgoing_id)) == outgoing_id);
    }
    FIELD(records.keys(Table::deadlines).at(0) ==
          Key{Table::deadlines, 0, 1893456060000, '\1' + key_part(outgoing_id) + key_part(std::uint64_t{0})});

    const auto waiting = records.at<Confirmation>({Table::confirmations, far_sequence, 1});
    const auto judged = records.at<Confirmation>({Table::confirmations, far_sequence, 2});
    FIELD(waiting.queue == outgoing_id && !waiting.verdict && waiting.held->unpack().label == u"tracked");
    FIELD(judged.verdict == MessageClass::ack_receive && !judged.held);
}

void check_arrivals(const Records& records) {
    const auto stream = records.nth<ReceiveInfo>(Table::streams);
    FIELD(stream.format_name == named("orders") && stream.sender == fixture::peer.id);
    FIELD(stream.sequence_id == 77 && stream.number == 6);
    FIELD(stream.last_access_time == start_time && stream.reject_count == 1);

    Key seen{Table::seen, 0, 31, key_part(fixture::peer.id) + key_part(named("plain"))};
    if (records.version > 1) seen.name += key_part(std::uint64_t{0});
    const auto remembered = records.at<SeenKey>({Table::seen_order});
    FIELD(records.keys(Table::seen).at(0) == seen);
    FIELD(remembered.number == seen.number && remembered.name == seen.name);
}

}  // namespace

TEST_CASE("Every field of each version's fixture reads as it was written", "[sqlite][format]") {
    const Records records{GENERATE(range(1, fixture::present_version() + 1))};
    CAPTURE(records.version);
    // The tables of large jobs and long lists are in the test of their bytes, below.
    for (std::size_t table = 0; table < (records.version == 1 ? 18 : 20); ++table) {
        CAPTURE(table);
        CHECK_FALSE(records.keys(static_cast<Table>(table)).empty());
    }
    check_full_message(records.at<StoredMessage>(message_key(orders_id, 1ULL << 56 | 2050)));
    check_computer(records);
    check_local_queues(records);
    check_transaction(records);
    check_sending_stream(records);
    check_arrivals(records);
}

TEST_CASE("An engine carries on from each version's fixture", "[sqlite][format]") {
    const int version = GENERATE(range(1, fixture::present_version() + 1));
    CAPTURE(version);
    const StoreOfVersion place{version};
    const auto clock = std::make_shared<ManualClock>(40s);
    const Computer computer{place.path(), clock};
    const std::string full = to_utf8(fixture::full_message().label);
    CHECK(computer.labels("orders") == full + " first moving");
    CHECK(computer.labels("orders;poison") == "moved");
    CHECK(computer.labels(fixture::outgoing, Access::admin_peek) == "tracked tracked tracked");
    CHECK(receive_info(*computer, named("orders")).size() == 1);
    accept_arrival(*computer, fixture::peer, {fixture::full_message(), Sequence{77, 6, 5}});
    CHECK(computer.contents("orders").size() == 3);
    clock->advance(2000s);
    CHECK(computer.labels("orders") == "first moving");
    CHECK(routes(*computer).routes.at(0).is_paused);
}

TEST_CASE("The totals of each version's fixture come to zero when it is drained", "[sqlite][format]") {
    const StoreOfVersion place{GENERATE(range(1, fixture::present_version() + 1))};
    const auto clock = std::make_shared<ManualClock>(40s);
    const Computer computer{place.path(), clock};
    Handle poison = computer.open("orders;poison", Access::receive);
    poison.move(poison.read({})->lookup_id, computer.open("orders", Access::move));
    for (const QueueStatus& queue : all_queue_statuses(*computer)) {
        const Access access = queue.is_outgoing ? Access::admin_receive : Access::receive;
        computer.open(to_utf8(queue.format_name), access).purge();
    }
    Message verdict = fixture::final_ack(computer, fixture::far_sequence, 1);
    accept_arrival(*computer, fixture::peer, {verdict, std::nullopt});
    for (const QueueStatus& queue : all_queue_statuses(*computer)) {
        const Access access = queue.is_outgoing ? Access::admin_receive : Access::receive;
        computer.open(to_utf8(queue.format_name), access).purge();
    }
    CHECK(bytes_in_all_queues(*computer) == 0);
    // Only a computer that counts nothing has room for a message of exactly its quota.
    Message exact;
    exact.destination = exact.destination_queue = named("plain");
    exact.body = Bytes(std::size_t{4000} * 1024 - size_of(exact));
    Handle sender = computer.open("plain", Access::send);
    sender.send(exact);
    exact.body = exact.body.from(std::size_t{3000} * 1024);
    CHECK_NOTHROW(sender.send(exact));
    CHECK(fails_with(Errc::insufficient_resources, [&] { sender.send({}); }));
}

TEST_CASE("The records of large jobs keep their bytes", "[format]") {
    using namespace std::string_view_literals;
    CHECK(encode(Ending{true, {{4, 1, 2, 3, 5}}}).view() == "\1\1\4\1\2\3\5"sv);
    QueueRecord queue;
    queue.clearing = {MessageClass::queue_purged, 6, 7};
    queue.endings = {{8, 9}};
    queue.hears_of_discards = true;
    queue.skipped_counters = 3;
    queue.count = 5;
    const std::string totals = std::string(8, '\0') + '\5' + std::string(23, '\0');
    CHECK(encode(queue).view().ends_with(std::string{"\0\1\x81\x80\3\6\7\1\10\11\1\0\3"sv} + totals));
}

TEST_CASE("Other computers, owners and the times of steps keep their bytes", "[format]") {
    using namespace std::string_view_literals;
    ComputerRecord computer;
    computer.settings.computers = {{u"a", u"b"}};
    CHECK(encode(computer).view().ends_with("\1\1a\0\1b\0"sv));
    CHECK(encode(OwnerRecord{7, "p", "h"}).view() == "\7\1p\1h"sv);
    CHECK(decode<OwnerRecord>("").process_id == 0);
    CHECK(encode(DatedStep{{{4, 5}}, TimePoint{1ms}}).view() == "\4\5\0\2"sv);
    FIELD(decode<DatedStep>("\4\5\0"sv).saved_at == never);
}

TEST_CASE("Names in keys are upper-cased as in version 1", "[format]") {
    boost::crc_32_type checksum;
    for (unsigned unit = 0; unit <= 0xFFFF; ++unit) {
        const char16_t capital = fold_case(Text(1, static_cast<char16_t>(unit))).at(0);
        checksum.process_byte(static_cast<std::uint8_t>(capital));
        checksum.process_byte(static_cast<std::uint8_t>(capital >> 8));
    }
    CHECK(checksum.checksum() == 0x25456505);
    CHECK(fold_case(u"caf\u00E9 \u00DF\u0131\u044F") == u"CAF\u00C9 \u00DFI\u042F");
}

TEST_CASE("Migration runs the missing steps in order, all or none", "[sqlite][format]") {
    const StoreOfVersion place{1};
    const fs::path file = place.path() / "store.db";
    const auto released = store::sqlite::released_migrations();
    std::vector<void (*)(Database&)> steps{released.begin(), released.end()};
    steps.push_back(
        [](Database& database) { database.execute("CREATE TABLE later AS SELECT key FROM messages"); });
    const auto migrate = [&] {
        Database database{file};
        return store::sqlite::bring_up_to_date(database, steps);
    };

    const std::string before = read_file(file);
    steps.push_back([](Database& database) { database.execute("DROP TABLE absent"); });
    CHECK_THROWS_AS(migrate(), store::sqlite::SqliteError);
    CHECK((read_file(file) == before));

    steps.back() = [](Database& database) { database.execute("INSERT INTO later VALUES (0)"); };
    for (int opening = 0; opening < 2; ++opening) {
        CHECK(migrate() == steps.size());
        CHECK(Database{file}.number_from("SELECT count(*) - (SELECT count(*) FROM messages) FROM later") ==
              1);
    }
    CHECK(fails_with(Errc::service_not_available, [&] { store::open(place.path()); }));
}

TEST_CASE("A running process stops when a newer release migrates its store", "[sqlite][format]") {
    using store::sqlite::SharedState;
    const support::TemporaryDirectory place;
    const Computer computer{place.path()};
    const platform::SharedFile newer{place.path() / "store.lock", sizeof(SharedState)};
    ++static_cast<SharedState*>(newer.memory())->format_version;
    const auto error = error_from([&] { computer.create("plain"); });
    CHECK((error && mentions(error->what(), "Use a newer mqport")));
}

}  // namespace store_tests
