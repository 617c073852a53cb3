#pragma once

#include <cstdint>

namespace mqport::platform {

/// Changes in the child at each fork, so that state made before it can tell that it was inherited.
std::uint64_t fork_generation() noexcept;

/// Something that must not be copied into a child as it stands.
class ForkAware {
public:
    virtual void before_fork() noexcept = 0;
    virtual void after_fork_in_parent() noexcept = 0;
    /// The last call it gets: the child forgets every registration.
    virtual void after_fork_in_child() noexcept = 0;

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
