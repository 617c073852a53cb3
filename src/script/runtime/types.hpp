// The types that `As` and `New` can name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/value.hpp"

namespace mqport::script {

struct Type {
    VARTYPE vartype = VT_VARIANT;
    std::string_view name = "Variant";
    const IID* iid = nullptr;   ///< What Set asks an object for.
    std::string_view progid{};  ///< What New creates, for one of the host's classes.
    const CLSID* clsid = nullptr;

    [[nodiscard]] bool is_creatable() const noexcept { return clsid || !progid.empty(); }
};

/// `name` may have its library in front: "MSMQ.MSMQQueue".
std::optional<Type> find_type(std::string_view name);
std::string type_name(VARTYPE type);
std::string class_name(IUnknown* object);

/// The value as a variable of the type holds it. For an object, this is where Set does QueryInterface.
Value conform(Value value, const Type& type);

}  // namespace mqport::script
