// Part of mqoai.h. Windows code passes `long*` where an interface says LONG*, which is narrower here.
#pragma once

#include <wtypes.h>

#include <concepts>

namespace mqport::detail {

/// Lends a LONG to one call and widens it afterwards. A null pointer stays null, for the method to refuse.
class LongResult {
public:
    explicit LongResult(long* wide) noexcept : wide_{wide} {}
    LongResult(const LongResult&) = delete;
    LongResult& operator=(const LongResult&) = delete;
    ~LongResult() {
        if (wide_) *wide_ = narrow_;
    }

    LONG* get() noexcept { return wide_ ? &narrow_ : nullptr; }

private:
    long* wide_;
    LONG narrow_ = 0;
};

}  // namespace mqport::detail
