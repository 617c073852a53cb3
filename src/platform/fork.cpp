#include "platform/fork.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "platform/system.hpp"

namespace mqport::platform {
namespace {

std::atomic<std::uint64_t> forks = 0;
std::atomic<bool> has_begun_exit = false;
std::mutex subjects_mutex;
/// Never destroyed: a store may be closed, or the program may fork, during exit.
std::vector<ForkAware*>* subjects = nullptr;

void tell_subjects(void (ForkAware::*event)() noexcept) {
    if (subjects == nullptr) return;
    const bool was_cancellable = set_cancellable(false);
    for (ForkAware* subject : *subjects) (subject->*event)();
    set_cancellable(was_cancellable);
}

void on_prepare() {
    subjects_mutex.lock();
    tell_subjects(&ForkAware::before_fork);
}

void on_parent() {
    tell_subjects(&ForkAware::after_fork_in_parent);
    subjects_mutex.unlock();
}

void on_child() {
    ++forks;
    tell_subjects(&ForkAware::after_fork_in_child);
    if (subjects != nullptr) subjects->clear();
    subjects_mutex.unlock();
}

void on_normal_exit() {
    const std::lock_guard lock{subjects_mutex};
    has_begun_exit = true;
    tell_subjects(&ForkAware::at_exit);
}

[[maybe_unused]] const int fork_handlers = pthread_atfork(on_prepare, on_parent, on_child);
[[maybe_unused]] const int exit_handler = std::atexit(on_normal_exit);

}  // namespace

std::uint64_t fork_generation() noexcept { return forks.load(std::memory_order_relaxed); }

bool is_exiting() noexcept { return has_begun_exit; }

ForkRegistration::ForkRegistration(ForkAware& subject) : subject_{&subject} {
    const std::lock_guard lock{subjects_mutex};
    if (subjects == nullptr) subjects = new std::vector<ForkAware*>;
    subjects->push_back(subject_);
}

ForkRegistration::~ForkRegistration() {
    const std::lock_guard lock{subjects_mutex};
    std::erase(*subjects, subject_);
}

}  // namespace mqport::platform
