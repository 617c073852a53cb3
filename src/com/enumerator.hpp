// IEnumVARIANT and the interfaces like it.
#pragma once

#include <algorithm>
#include <memory>

#include "guarded.hpp"

namespace mqport::com {

/// Enumerates a snapshot. An Item owns its resources, and its detach() gives what the caller gets.
template <class Interface, class Item>
class Enumerator final : public Implements<Interface>, Guarded {
public:
    using Items = std::shared_ptr<const std::vector<Item>>;
    using Raw = decltype(std::declval<Item>().detach());

    Enumerator(Items items, std::size_t position) noexcept : items_{std::move(items)}, position_{position} {}

    STDMETHODIMP Next(ULONG count, Raw* out, ULONG* fetched) noexcept override {
        clear(fetched);
        return change([&] {
            if (!out && count != 0) refuse_null_result();
            const auto wanted = upcoming(count);
            std::fill_n(out, wanted.size(), Raw{});
            // Everything that can fail comes before the first item is handed over.
            std::vector<Item> copies(wanted.begin(), wanted.end());
            std::transform(copies.begin(), copies.end(), out, [](Item& item) { return item.detach(); });
            if (fetched) *fetched = static_cast<ULONG>(copies.size());
            return advance(count);
        });
    }

    STDMETHODIMP Skip(ULONG count) noexcept override {
        return change([&] { return advance(count); });
    }

    STDMETHODIMP Reset() noexcept override {
        return change([&] { position_ = 0; });
    }

    STDMETHODIMP Clone(Interface** out) noexcept override {
        return get(out, [&] { return make<Enumerator>(items_, position_); });
    }

private:
    [[nodiscard]] std::span<const Item> upcoming(std::size_t count) const noexcept {
        const auto rest = std::span{*items_}.subspan(position_);
        return rest.first(std::min(count, rest.size()));
    }

    HRESULT advance(std::size_t count) noexcept {
        const std::size_t passed = upcoming(count).size();
        position_ += passed;
        return passed == count ? S_OK : S_FALSE;
    }

    const Items items_;
    std::size_t position_;
};

template <class Interface, class Item>
ComPtr<Interface> enumerate(std::vector<Item> items) {
    return make<Enumerator<Interface, Item>>(std::make_shared<const std::vector<Item>>(std::move(items)), 0U);
}

}  // namespace mqport::com
