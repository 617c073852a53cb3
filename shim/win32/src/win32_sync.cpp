// Mutexes and semaphores.
#include <set>
#include <utility>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

class Mutex;

/// Lets a thread that ends find the mutexes that it owns.
struct AllMutexes {
    std::mutex guard;
    std::set<Mutex*> members;
};
constinit platform::PerProcess<AllMutexes> all_mutexes;

class Mutex final : public Waitable {
public:
    explicit Mutex(bool owned) : Waitable{false, true} {
        if (owned) {
            before_wait();
            take(GetCurrentThreadId());
        }
        const std::lock_guard lock{all_.guard};
        all_.members.insert(this);
    }
    ~Mutex() override {
        const std::lock_guard lock{all_.guard};
        all_.members.erase(this);
    }
    [[nodiscard]] bool is_event() const noexcept override { return false; }

    void release() {
        const auto lock = lock_waits();
        check(is_owned_by(GetCurrentThreadId()), ERROR_NOT_OWNER);
        if (--depth_ == 0) signal();
    }

private:
    static void abandon_own() noexcept {
        AllMutexes* const all = all_mutexes.existing();
        if (!all) return;
        const std::lock_guard members{all->guard};
        for (Mutex* mutex : all->members) {
            const auto lock = mutex->lock_waits();
            if (!mutex->is_owned_by(GetCurrentThreadId())) continue;
            mutex->depth_ = 0;
            mutex->is_abandoned_ = true;
            mutex->signal();
        }
    }

    [[nodiscard]] bool is_owned_by(DWORD thread) const noexcept { return depth_ > 0 && owner_ == thread; }
    [[nodiscard]] bool is_ready_for(DWORD thread) const noexcept override {
        return signaled_ || is_owned_by(thread);
    }
    void before_wait() override { shim::at_thread_end(abandon_own); }
    DWORD take(DWORD thread) noexcept override {
        signaled_ = false;
        owner_ = thread;
        ++depth_;
        return std::exchange(is_abandoned_, false) ? WAIT_ABANDONED_0 : WAIT_OBJECT_0;
    }

    AllMutexes& all_ = all_mutexes.get();
    DWORD owner_ = 0;
    std::uint64_t depth_ = 0;
    bool is_abandoned_ = false;
};

class Semaphore final : public Waitable {
public:
    Semaphore(LONG count, LONG maximum) : Waitable{false, count > 0}, count_{count}, maximum_{maximum} {
        check(maximum > 0 && count >= 0 && count <= maximum);
    }
    [[nodiscard]] bool is_event() const noexcept override { return false; }

    /// Returns the count before.
    LONG release(LONG count) {
        const auto lock = lock_waits();
        check(count > 0);
        check(count <= maximum_ - count_, ERROR_TOO_MANY_POSTS);
        const LONG before = std::exchange(count_, count_ + count);
        signal();
        return before;
    }

private:
    DWORD take(DWORD /*thread*/) noexcept override {
        signaled_ = --count_ > 0;
        return WAIT_OBJECT_0;
    }

    LONG count_;
    const LONG maximum_;
};

}  // namespace
}  // namespace mqport::win32

void mqport_initialize_section(LPCRITICAL_SECTION section) noexcept {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&section->mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

HANDLE mqport_create_mutex(size_t width, BOOL owned, LPCVOID name) noexcept {
    using namespace mqport::win32;
    return win32_call(HANDLE{}, [&] {
        return mqport::shim::open_named(widened(Text{width}.read(name)), typeid(Mutex),
                                        [&] { return std::make_shared<Mutex>(owned != FALSE); });
    });
}

HANDLE mqport_create_semaphore(size_t width, LONG count, LONG maximum, LPCVOID name) noexcept {
    using namespace mqport::win32;
    return win32_call(HANDLE{}, [&] {
        return mqport::shim::open_named(widened(Text{width}.read(name)), typeid(Semaphore),
                                        [&] { return std::make_shared<Semaphore>(count, maximum); });
    });
}

HANDLE mqport_open_object(size_t width, mqport_object_kind kind, LPCVOID name) noexcept {
    using namespace mqport::win32;
    return win32_call(HANDLE{}, [&] {
        check(name != nullptr);
        const auto& type = kind == MQPORT_EVENT   ? typeid(mqport::Waitable)
                           : kind == MQPORT_MUTEX ? typeid(Mutex)
                                                  : typeid(Semaphore);
        HANDLE object = mqport::shim::open_named(widened(Text{width}.read(name)), type, {});
        check(object != nullptr, ERROR_FILE_NOT_FOUND);
        return object;
    });
}

BOOL mqport_release_mutex(HANDLE mutex) noexcept {
    using namespace mqport;
    return win32::succeeds([&] { shim::require_waitable<win32::Mutex>(mutex)->release(); });
}

BOOL mqport_release_semaphore(HANDLE semaphore, LONG count, LPLONG previous) noexcept {
    using namespace mqport;
    return win32::succeeds([&] {
        const LONG before = shim::require_waitable<win32::Semaphore>(semaphore)->release(count);
        if (previous) *previous = before;
    });
}

void mqport_exit_thread(DWORD exit_code) { mqport::shim::exit_thread(exit_code); }
