#include <comkit/activation.hpp>

// Lets the shim link on its own. The definition in the layer that holds the classes replaces this one.
__attribute__((weak)) std::span<const mqport::BuiltinClass> mqport::builtin_classes() noexcept { return {}; }
