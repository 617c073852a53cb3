// How a language whose signal handlers run only when it asks, such as Python, can end a blocked read.
#pragma once

#include "engine/function_ref.hpp"

namespace mqport::engine {

/// While it lives, a blocked read on its thread asks `is_wanted` every tenth of a second, and on waking
/// before it takes anything. True ends the read with operation_cancelled. No lock is held, so `is_wanted`
/// may call the engine.
class Interruption {
public:
    explicit Interruption(FunctionRef<bool()> question) noexcept;
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    const FunctionRef<bool()> is_wanted;

private:
    const Interruption* const outer_;
};

}  // namespace mqport::engine
