#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace mqport::engine {

template <class Signature>
class FunctionRef;

/// A callable parameter that neither copies nor allocates. It must not outlive its argument.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <std::invocable<Args...> Callable>
    FunctionRef(const Callable& callable) noexcept
        : callable_{&callable}, call_{[](const void* target, Args... args) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
          }} {}

    Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Args...);
};

}  // namespace mqport::engine
