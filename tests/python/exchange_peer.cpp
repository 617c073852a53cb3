// The C++ side of test_languages.py: `exchange_peer send` or `exchange_peer check`.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mqport/owned.hpp>
#include <mqport/testing_steps.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace {

using namespace mqport::testing;

constexpr const char* exchange_queue = ".\\private$\\exchange";
constexpr const wchar_t* exchange_text = L"Grüße, 世界 \U0001F600";

std::vector<_variant_t> exchange_bodies() {
    mqport::SafeArray bytes{VT_UI1, 256};
    const auto elements = bytes.elements<BYTE>();
    std::iota(elements.begin(), elements.end(), BYTE{0});
    const mqport::Variant array{std::move(bytes)};
    constexpr DATE leap_day_at_six_pm = 45351.75;
    return {_variant_t{exchange_text}, _variant_t{static_cast<const VARIANT&>(array)},
            _variant_t{LONG{-2'000'000'001}}, _variant_t{0.1}, _variant_t{leap_day_at_six_pm, VT_DATE}};
}

std::span<const BYTE> bytes_in(const VARIANT& value) {
    return {static_cast<const BYTE*>(value.parray->pvData), value.parray->rgsabound[0].cElements};
}

bool is_same_body(const _variant_t& one, const _variant_t& other) {
    if (one.vt != other.vt) return false;
    return one.vt & VT_ARRAY ? std::ranges::equal(bytes_in(one), bytes_in(other)) : one == other;
}

}  // namespace

int main(int count, char** words) try {
    const bool sends = count == 2 && std::strcmp(words[1], "send") == 0;
    for (const _variant_t& body : exchange_bodies()) {
        const IDispatchPtr message =
            sends ? create_object("MSMQ.MSMQMessage") : receive_message(exchange_queue);
        if (sends) {
            put_property(message, "Label", exchange_text);
            put_property(message, "Body", body);
            put_property(message, "Delivery", LONG{1});
            send_message(exchange_queue, message);
        } else {
            const bool is_same = message && is_same_body(get_property(message, "Body"), body) &&
                                 get_property(message, "Label") == _variant_t{exchange_text};
            std::puts(is_same ? "same" : "different");
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
