#pragma once

namespace mqport::script {

/// Runs `action` when it goes out of scope.
template <class Action>
class OnExit {
public:
    explicit OnExit(Action action) : action_{action} {}
    OnExit(const OnExit&) = delete;
    ~OnExit() { action_(); }

private:
    Action action_;
};

}  // namespace mqport::script
