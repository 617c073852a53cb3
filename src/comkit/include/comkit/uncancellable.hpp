// pthread_cancel unwinds a thread as an exception would, which ends the process at the first noexcept
// function. So every call that can block holds one of these, and a request stays pending until it returns.
#pragma once

#include <pthread.h>

namespace mqport::detail {

class Uncancellable {
public:
    Uncancellable() noexcept { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
    Uncancellable(const Uncancellable&) = delete;
    Uncancellable& operator=(const Uncancellable&) = delete;
    ~Uncancellable() {
        if (before_ == PTHREAD_CANCEL_ENABLE) pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &before_);
    }

private:
    int before_ = PTHREAD_CANCEL_DISABLE;
};

}  // namespace mqport::detail
