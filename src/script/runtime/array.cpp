// A script's arrays.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "runtime/error.hpp"
#include "runtime/value.hpp"

namespace mqport::script {

void require_array_space(std::size_t elements) {
    if (elements > most_array_elements)
        fail(Fault::out_of_memory, fmt::format("an array holds at most {} elements.", most_array_elements));
}

void dispose(std::vector<Value> values) noexcept {
    thread_local std::vector<Value>* waiting = nullptr;
    if (waiting) {
        std::move(values.begin(), values.end(), std::back_inserter(*waiting));
        return;
    }
    waiting = &values;
    while (!values.empty()) {
        const Value last = std::move(values.back());
        values.pop_back();
    }
    waiting = nullptr;
}

Array::Array(VARTYPE element, Bounds bounds) : element_{element} { allocate(std::move(bounds)); }

Array::Array(std::vector<Value> items)
    : element_{VT_VARIANT}, bounds_{{static_cast<ULONG>(items.size()), 0}}, items_{std::move(items)} {}

Array::Array(std::string_view bytes)
    : element_{VT_UI1}, bounds_{{static_cast<ULONG>(bytes.size()), 0}}, bytes_{bytes} {}

void Array::allocate(Bounds bounds) {
    std::size_t count = bounds.empty() ? 0 : 1;
    for (const SAFEARRAYBOUND& bound : bounds) {
        count *= bound.cElements;
        require_array_space(count);
    }
    if (element_ == VT_UI1) {
        bytes_.resize(count);
    } else {
        items_.resize(count, initial_value(element_));
    }
    bounds_ = std::move(bounds);
}

void Array::resize(Bounds bounds) {
    bool fits = bounds_.empty() || bounds.size() == bounds_.size();
    for (std::size_t i = 0; fits && i < bounds_.size(); ++i) {
        fits = bounds[i].lLbound == bounds_[i].lLbound &&
               (i + 1 == bounds.size() || bounds[i].cElements == bounds_[i].cElements);
    }
    if (!fits) fail(Fault::subscript, "ReDim Preserve can change only the last upper bound.");
    allocate(std::move(bounds));
}

std::size_t Array::offset(std::span<const LONG> subscripts) const {
    if (bounds_.empty()) fail(Fault::subscript, "the array has no size yet. Give it one with ReDim.");
    if (subscripts.size() != bounds_.size()) {
        fail(Fault::subscript,
             fmt::format("the array has {} dimension(s), not {}.", bounds_.size(), subscripts.size()));
    }
    std::size_t result = 0;
    for (std::size_t i = bounds_.size(); i-- > 0;) {
        const std::int64_t lower = bounds_[i].lLbound;
        const std::int64_t count = bounds_[i].cElements;
        if (subscripts[i] < lower || subscripts[i] >= lower + count)
            fail(Fault::subscript,
                 fmt::format("{} is not in {} to {}.", subscripts[i], lower, lower + count - 1));
        result = result * count + (subscripts[i] - lower);
    }
    return result;
}

Value Array::get(std::size_t offset) const {
    return element_ == VT_UI1 ? Value{static_cast<BYTE>(bytes_[offset])} : items_[offset];
}

void Array::set(std::size_t offset, Value value) {
    if (element_ == VT_UI1) {
        bytes_[offset] = static_cast<char>(convert(value, VT_UI1).scalar()->bVal);
    } else {
        items_[offset] = element_ == VT_VARIANT ? std::move(value) : convert(value, element_);
    }
}

}  // namespace mqport::script
