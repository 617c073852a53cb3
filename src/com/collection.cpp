#include "collection.hpp"

#include <fmt/core.h>

#include "arguments.hpp"
#include "enumerator.hpp"

namespace mqport::com {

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
    return retval(out, [&] {
        std::vector<Variant> values;
        values.reserve(elements_.size());
        for (const Element& element : elements_) values.push_back(element.value);
        return enumerate<IEnumVARIANT>(std::move(values));
    });
}

}  // namespace mqport::com
