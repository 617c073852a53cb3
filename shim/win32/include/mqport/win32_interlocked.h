/* Part of win32.h: atomic operations. */
#pragma once

/* They take a LONG or a long. C++ has functions, since callers write ::InterlockedIncrement. */
#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <class Number>
Number InterlockedExchangeAdd(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_fetch_add(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedIncrement(volatile Number* target) noexcept {
    return __atomic_add_fetch(target, 1, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedDecrement(volatile Number* target) noexcept {
    return __atomic_sub_fetch(target, 1, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedExchange(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_exchange_n(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedCompareExchange(volatile Number* target, std::type_identity_t<Number> value,
                                  std::type_identity_t<Number> expected) noexcept {
    return __sync_val_compare_and_swap(target, expected, value);
}
template <class Number>
Number InterlockedAdd(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_add_fetch(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedAnd(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_fetch_and(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedOr(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_fetch_or(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedXor(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_fetch_xor(target, value, __ATOMIC_SEQ_CST);
}
}
#else
#define InterlockedAdd(target, value) __atomic_add_fetch(target, value, __ATOMIC_SEQ_CST)
#define InterlockedAnd(target, value) __atomic_fetch_and(target, value, __ATOMIC_SEQ_CST)
#define InterlockedOr(target, value) __atomic_fetch_or(target, value, __ATOMIC_SEQ_CST)
#define InterlockedXor(target, value) __atomic_fetch_xor(target, value, __ATOMIC_SEQ_CST)
#define InterlockedExchangeAdd(target, value) __atomic_fetch_add(target, value, __ATOMIC_SEQ_CST)
#define InterlockedIncrement(target) __atomic_add_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(target) __atomic_sub_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(target, value) __atomic_exchange_n(target, value, __ATOMIC_SEQ_CST)
#define InterlockedCompareExchange(target, value, expected) \
    __sync_val_compare_and_swap(target, expected, value)
#endif

#define InterlockedIncrement64 InterlockedIncrement
#define InterlockedDecrement64 InterlockedDecrement
#define InterlockedExchange64 InterlockedExchange
#define InterlockedExchangeAdd64 InterlockedExchangeAdd
#define InterlockedCompareExchange64 InterlockedCompareExchange
#define InterlockedAdd64 InterlockedAdd
#define InterlockedAnd64 InterlockedAnd
#define InterlockedOr64 InterlockedOr
#define InterlockedXor64 InterlockedXor
#define InterlockedExchangePointer InterlockedExchange
#define InterlockedCompareExchangePointer InterlockedCompareExchange
#define MemoryBarrier() __sync_synchronize()
