#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace mqport::platform {

/// Changes in the child at each fork, so that state made before it can tell that it was inherited.
std::uint64_t fork_generation() noexcept;

/// Whether exit() has told the ForkAware objects. The program's own handlers may still call the library.
bool is_exiting() noexcept;

/// A global that is made on first use and never destroyed, since clients call in during exit. A forked
/// child makes its own: another thread may have held a mutex in it at the fork.
template <class T>
class PerProcess {
public:
    /// Null until this process has called get().
    [[nodiscard]] T* existing() const noexcept { return value_of(latest_); }

    T& get() {
        for (;;) {
            Slot* before = latest_;
            if (T* value = value_of(before)) return *value;
            auto made = std::make_unique<Slot>();
            made->inherited = before;
            if (latest_.compare_exchange_strong(before, made.get())) return made.release()->value;
        }
    }

private:
    struct Slot {
        const std::uint64_t generation = fork_generation();
        /// Keeps the parent's reachable, for leak checkers.
        Slot* inherited = nullptr;
        T value;
    };
    static T* value_of(Slot* slot) noexcept {
        return slot != nullptr && slot->generation == fork_generation() ? &slot->value : nullptr;
    }

    std::atomic<Slot*> latest_ = nullptr;
};

/// Something that must not be copied into a child as it stands.
class ForkAware {
public:
    virtual void before_fork() noexcept = 0;
    virtual void after_fork_in_parent() noexcept = 0;
    /// The last call it gets: the child forgets every registration.
    virtual void after_fork_in_child() noexcept = 0;
    /// The process that made it is exiting normally, and will not destroy it.
    virtual void at_exit() noexcept {}

protected:
    ~ForkAware() = default;
};

class ForkRegistration {
public:
    explicit ForkRegistration(ForkAware& subject);
    ForkRegistration(const ForkRegistration&) = delete;
    ForkRegistration& operator=(const ForkRegistration&) = delete;
    ~ForkRegistration();

private:
    ForkAware* subject_;
};

}  // namespace mqport::platform
