#pragma once

#include <utility>

namespace mqport::store::sqlite {

/// Calls `action`, which must not throw, however the scope ends.
template <class Action>
class AtScopeExit {
public:
    explicit AtScopeExit(Action action) : action_{std::move(action)} {}
    AtScopeExit(const AtScopeExit&) = delete;
    AtScopeExit& operator=(const AtScopeExit&) = delete;
    ~AtScopeExit() { action_(); }

private:
    Action action_;
};

}  // namespace mqport::store::sqlite
