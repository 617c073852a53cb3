#include "runtime/variables.hpp"

#include <fmt/core.h>

namespace mqport::script {
namespace {

/// A ByRef argument can name an element that a ReDim has since taken away.
const Array& array_with(const Value& value, std::size_t offset, const Symbol& symbol) {
    if (value.array() && offset < value.array()->size()) return *value.array();
    fail(Fault::fixed_array,
         fmt::format("'{}' changed size while one of its elements was in use.", symbol.name));
}

Value& walk_to(Variable& variable, std::span<const std::size_t> offsets) {
    Value* value = &variable.value;
    for (const std::size_t offset : offsets) {
        if (array_with(*value, offset, *variable.symbol).element() != VT_VARIANT)
            fail(Fault::type_mismatch,
                 fmt::format("this element of '{}' cannot hold an array.", variable.symbol->name));
        value = &value->own_array().item(offset);
    }
    return *value;
}

}  // namespace

const Symbol& Place::symbol() const { return *variable->symbol; }

Value Place::read() const {
    Value value = variable->value;
    for (const std::size_t offset : offsets) value = array_with(value, offset, symbol()).get(offset);
    return seen_as ? conform(std::move(value), *seen_as) : value;
}

void Place::write(Value value) const {
    if (seen_as) value = conform(std::move(value), *seen_as);
    if (is_whole_variable()) {
        variable->value = as_declared(std::move(value), symbol());
        return;
    }
    if (offsets.size() == 1 && symbol().bounds) value = conform(std::move(value), symbol().type);
    Value& array = walk_to(*variable, std::span{offsets}.first(offsets.size() - 1));
    array_with(array, offsets.back(), symbol());
    array.own_array().set(offsets.back(), std::move(value));
}

Value& Place::holder() const { return walk_to(*variable, offsets); }

Variable initial_variable(const Symbol& symbol) {
    const VARTYPE type = symbol.type.vartype;
    return {.symbol = &symbol,
            .value = symbol.bounds        ? Value{Array{type, {}}}
                     : type == VT_VARIANT ? symbol.initial
                                          : initial_value(type),
            .is_ready = symbol.kind != Symbol::Kind::constant || !symbol.initializer};
}

Frame::Frame(const Procedure& called) : procedure{called} {
    variables.reserve(called.symbols.size());
    for (const Symbol& symbol : called.symbols) variables.push_back(initial_variable(symbol));
}

Variable* Frame::find(const std::string& key) {
    if (const auto found = added.find(key); found != added.end()) return &found->second;
    const auto found = procedure.slots.find(key);
    return found == procedure.slots.end() ? nullptr : &variables[found->second];
}

Value as_declared(Value value, const Symbol& symbol) {
    const VARTYPE type = symbol.type.vartype;
    if (type == VT_VARIANT) return value;
    return symbol.bounds ? convert(value, static_cast<VARTYPE>(VT_ARRAY | type))
                         : conform(std::move(value), symbol.type);
}

}  // namespace mqport::script
