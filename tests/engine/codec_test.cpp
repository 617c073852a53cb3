#include "storage/codec.hpp"

#include "fixtures.hpp"
#include "storage/records.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

/// Gives every field that a record lists a random value, or only notes the values that they have.
class FieldWalker {
public:
    explicit FieldWalker(Dice* dice = nullptr) : dice_{dice} {}

    template <class... Fields>
    void operator()(Fields&... all) {
        (walk(all), ...);
    }
    void raw(QueueTotals* totals, std::size_t /*size*/) { values.push_back(totals->bytes); }
    static bool has_ended() { return false; }
    std::vector<std::uint64_t> values;

private:
    void walk(TimePoint& time) {
        if (dice_ != nullptr) time = dice_->percent(25) ? never : TimePoint{Duration{dice_->bits() >> 20}};
        values.push_back(time.time_since_epoch().count());
    }
    void walk(StoredMessage& stored) {
        if (dice_ != nullptr) {
            Message message = tagged(dice_->below(1000));
            message.body = Bytes(dice_->below(5), 'x');
            stored = {message, {}, dice_->below(1000)};
        }
        values.insert(values.end(), {stored.unpack().app_specific, stored.body().size(), stored.header.size});
    }
    void walk(Guid& guid) { walk(guid.bytes); }
    template <class T>
    void walk(std::optional<T>& value) {
        if (dice_ != nullptr && dice_->percent(70)) value.emplace();
        values.push_back(value.has_value());
        if (value) walk(*value);
    }
    template <class T>
    void walk(T& value) {
        if constexpr (Scalar<T>) {
            // Every length of number is as likely as any other.
            if (dice_ != nullptr) {
                const std::uint64_t bits = dice_->bits();
                value = static_cast<T>(bits >> dice_->below(64));
            }
            values.push_back(static_cast<std::uint64_t>(value));
        } else if constexpr (requires { value.size(); }) {
            if constexpr (requires { value.resize(0); }) {
                if (dice_ != nullptr) value.resize(dice_->below(5));
            }
            values.push_back(value.size());
            for (auto& element : value) walk(element);
        } else {
            fields(*this, value);
        }
    }

    Dice* dice_;
};

template <class Record>
void check_codec(std::uint64_t seed) {
    Dice dice{seed};
    Record record{};
    FieldWalker written{&dice};
    written(record);
    const std::string bytes{encode(record).view()};
    auto decoded = decode<Record>(bytes);
    FieldWalker read;
    read(decoded);
    REQUIRE(read.values == written.values);

    // Only where the record, or the last record in it, ended in format version 1.
    int accepted = 0;
    for (std::size_t size = 0; size < bytes.size(); size += 1 + dice.below(8)) {
        // A buffer of its own, so that a sanitizer sees any read past the end.
        const std::vector<char> cut(bytes.data(), bytes.data() + size);
        if (error_of([&] {
                decode<Record>({cut.data(), size});
            }) != Errc::message_storage_failed &&
            ++accepted > 2) {
            FAIL("The first " << size << " of " << bytes.size() << " bytes were accepted");
        }
    }
}

}  // namespace

TEST_CASE("Every record comes back as it was stored, and is refused when cut short", "[codec]") {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        check_codec<QueueRecord>(seed);
        check_codec<ComputerRecord>(seed);
        check_codec<OwnerRecord>(seed);
        check_codec<Step>(seed);
        check_codec<DatedStep>(seed);
        check_codec<Claim>(seed);
        check_codec<Ending>(seed);
        check_codec<Confirmation>(seed);
        check_codec<ReceiveInfo>(seed);
        check_codec<DiscardCount>(seed);
        check_codec<DistributionList>(seed);
    }
}

TEST_CASE("Numbers are stored as LEB128, and text as a count and UTF-16LE", "[codec]") {
    using namespace std::string_literals;
    CHECK(encode(Sequence{300, 127, 128}).view() == "\xAC\x02\x7F\x80\x01");
    CHECK(encode(Text{u"a\u20AC"}).view() == "\x02\x61\x00\xAC\x20"s);
}

TEST_CASE("A count beyond the record's end, or an endless number, is refused", "[codec]") {
    CHECK(error_of([] { decode<Bytes>(std::string{encode(UINT64_MAX).view()} + "abc"); }) ==
          Errc::message_storage_failed);
    CHECK(error_of([] { decode<Text>("\3abc"); }) == Errc::message_storage_failed);
    CHECK(error_of([] { decode<std::uint64_t>(std::string(10, '\x80') + '\1'); }) ==
          Errc::message_storage_failed);
}

}  // namespace mqport::test
