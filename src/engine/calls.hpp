// What the engine's public operations are made of.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Brackets one call of an API, for the test hooks.
class CallScope {
public:
    CallScope(Engine& engine, Call call) : hooks_{engine.hooks()} {
        engine.require_running();
        if (hooks_ != nullptr) hooks_->before(call);
    }
    CallScope(const CallScope&) = delete;
    CallScope& operator=(const CallScope&) = delete;
    ~CallScope() {
        if (hooks_ != nullptr) hooks_->after();
    }

private:
    TestHooks* hooks_;
};

/// Runs one unit and returns what its last run returned.
template <class Body>
auto in_unit(Engine& engine, const Body& body, Preparation prepare = nothing_first) {
    using Result = std::invoke_result_t<Body, UnitOfWork&>;
    if constexpr (std::is_void_v<Result>) {
        engine.run(body, {}, prepare);
    } else {
        Result result{};
        engine.run([&](UnitOfWork& work) { result = body(work); }, {}, prepare);
        return result;
    }
}

/// A whole call that is one unit.
template <class Body>
auto call(Engine& engine, Call kind, const Body& body, Preparation prepare = nothing_first) {
    const CallScope scope{engine, kind};
    return in_unit(engine, body, prepare);
}

}  // namespace mqport::engine
