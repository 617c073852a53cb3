#include "collection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arguments.hpp"
#include "guarded.hpp"

namespace mqport::com {
namespace {

class CollectionEnumerator final : public Implements<IEnumVARIANT>, Guarded {
public:
    CollectionEnumerator(ComPtr<Collection> collection, std::size_t position) noexcept
        : collection_{std::move(collection)}, position_{position} {}

    STDMETHODIMP Next(ULONG count, VARIANT* items, ULONG* fetched) noexcept override {
        clear(fetched);
        return change([&] {
            if (!items && count != 0) refuse_null_result();
            const auto wanted = upcoming(count);
            std::fill_n(items, wanted.size(), VARIANT{});
            // Everything that can fail comes before the first value is handed over.
            std::vector<Variant> values;
            values.reserve(wanted.size());
            for (const Collection::Element& element : wanted) values.push_back(element.value);
            std::transform(values.begin(), values.end(), items,
                           [](Variant& value) { return value.detach(); });
            if (fetched) *fetched = static_cast<ULONG>(values.size());
            return advance(count);
        });
    }

    STDMETHODIMP Skip(ULONG count) noexcept override {
        return change([&] { return advance(count); });
    }

    STDMETHODIMP Reset() noexcept override {
        return change([&] { position_ = 0; });
    }

    STDMETHODIMP Clone(IEnumVARIANT** out) noexcept override {
        return get(out, [&] { return make<CollectionEnumerator>(collection_, position_); });
    }

private:
    [[nodiscard]] std::span<const Collection::Element> upcoming(std::size_t count) const noexcept {
        const auto rest = std::span{collection_->elements()}.subspan(position_);
        return rest.first(std::min(count, rest.size()));
    }

    HRESULT advance(std::size_t count) noexcept {
        const std::size_t passed = upcoming(count).size();
        position_ += passed;
        return passed == count ? S_OK : S_FALSE;
    }

    const ComPtr<Collection> collection_;
    std::size_t position_;
};

}  // namespace

const Variant& Collection::find(const VARIANT& key) const {
    const bool is_text = key.vt == VT_BSTR;
    const engine::Text name = is_text ? interop::text_of(key.bstrVal) : engine::Text{};
    const engine::Text folded = engine::fold_case(name);
    for (const Element& element : elements_) {
        if (engine::fold_case(element.key) == folded) return element.value;
    }
    std::string keys;
    for (const Element& element : elements_)
        keys += (keys.empty() ? "" : ", ") + engine::to_utf8(element.key);
    throw Failure{MQ_ERROR_INVALID_PARAMETER,
                  fmt::format("The collection has no element {}. {}.",
                              is_text ? "named " + engine::quote(name) : "with a key that is not a string",
                              keys.empty() ? "It is empty" : "Use one of " + keys)};
}

HRESULT Collection::Item(VARIANT* key, VARIANT* out) noexcept {
    return retval(out, [&] {
        if (!key) throw Failure{E_INVALIDARG, "The pointer to the key is null. Pass the name of an element."};
        return find(argument_value("Index", key));
    });
}

HRESULT Collection::get_Count(LONG* out) noexcept {
    return retval(out, [&] { return elements_.size(); });
}

HRESULT Collection::_NewEnum(IUnknown** out) noexcept {
    return retval(out, [&] { return ComPtr<IEnumVARIANT>{make<CollectionEnumerator>(this, 0U)}; });
}

}  // namespace mqport::com
