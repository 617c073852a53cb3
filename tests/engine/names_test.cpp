#include "engine/names.hpp"

#include "fixtures.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

constexpr std::array<TextView, 12> well_formed_names{
    u"host\\private$\\orders",
    u".\\orders",
    u"DIRECT=OS:host\\private$\\orders",
    u"direct=tcp:10.0.0.1\\orders;JOURNAL",
    u"DIRECT=OS:.\\private$\\orders;poison",
    u"DIRECT=OS:host\\SYSTEM$;DEADXACT",
    u"DIRECT=OS:a\\b,PUBLIC=0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0",
    u"PRIVATE=0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0\\0000001a",
    u"MACHINE=0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0;DEADLETTER",
    u"DL=0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0@domain",
    u"MULTICAST=234.1.1.1:8001",
    u"DIRECT=HTTP://host/msmq/orders",
};

Text mutated_name(Dice& dice) {
    using namespace std::string_view_literals;
    constexpr TextView awkward =
        u"\\;,=:.$@/-+ \t\0\uFEFF\u00E9\u0131\xD800\xDC00"
        u"09aF"sv;
    Text text{well_formed_names[dice.below(well_formed_names.size())]};
    for (std::uint32_t edits = 1 + dice.below(2); edits > 0; --edits) {
        const std::size_t at = dice.below(text.size() + 1);
        const char16_t unit = awkward[dice.below(awkward.size())];
        const TextView other = well_formed_names[dice.below(well_formed_names.size())];
        switch (dice.below(5)) {
            case 0: text.insert(at, dice.percent(90) ? 1 : 130, unit); break;
            case 1: text.replace(at, 1, 1, unit); break;
            case 2: text.erase(at, 1 + dice.below(4)); break;
            case 3: text.resize(at); break;
            default: text.insert(at, other.substr(dice.below(other.size())));
        }
    }
    return text;
}

bool is_same_path(const PathName& one, const PathName& other) {
    return one.computer == other.computer && one.is_private == other.is_private && one.queue == other.queue;
}

bool reads_back(const FormatName& name) {
    if (const auto* by_guid = get_if<PublicName>(&name.target)) {
        return Guid::parse(by_guid->queue.text()) == by_guid->queue;
    }
    const auto* direct = get_if<DirectName>(&name.target);
    if (direct == nullptr) return parse_format_name(name.text).target.index() == name.target.index();
    const Text suffix = name.suffix == Suffix::none ? Text{} : name.text.substr(name.text.find(u';'));
    const FormatName again = parse_format_name(direct->text() + suffix);
    const auto& same = get<DirectName>(again.target);
    return same.by_address == direct->by_address && is_same_path(same.path, direct->path) &&
           again.suffix == name.suffix && again.subqueue == name.subqueue;
}

}  // namespace

TEST_CASE("A mutated name is refused with the documented code, or its canonical text means the same",
          "[names]") {
    int paths = 0;
    int formats = 0;
    for (std::uint64_t seed = 1; seed <= 3000; ++seed) {
        Dice dice{seed};
        const Text text = mutated_name(dice);
        CAPTURE(seed, quote(text));

        PathName path;
        if (const auto error = error_of([&] { path = parse_path_name(text); })) {
            REQUIRE(error == Errc::illegal_queue_pathname);
        } else {
            ++paths;
            REQUIRE(is_same_path(parse_path_name(path.text()), path));
        }

        std::vector<FormatName> names;
        const auto error = error_of([&] { names = parse_format_names(text); });
        REQUIRE(error.value_or(Errc::illegal_formatname) == Errc::illegal_formatname);
        formats += error ? 0 : 1;
        REQUIRE(std::ranges::all_of(names, reads_back));
        if (text.find(u',') == Text::npos) {
            REQUIRE(parse_destination(text).has_value() == (!error && names[0].suffix == Suffix::none));
        }
    }
    CHECK(paths > 100);
    CHECK(formats > 100);
}

}  // namespace mqport::test
