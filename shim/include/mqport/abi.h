/* Linkage, and the macros that declare a COM interface once for both C and C++. */
#pragma once

#if defined(__cplusplus) && __cplusplus < 202002L
#error "mqport's headers need C++20. Compile with -std=c++20."
#endif

#define MQPORT_API __attribute__((visibility("default")))
#define MQPORT_HIDDEN __attribute__((visibility("hidden")))

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#ifdef __cplusplus
#define MQPORT_NOEXCEPT noexcept
#define MQPORT_BEGIN_C extern "C" {
#define MQPORT_END_C }
#define MQPORT_INTERFACE(Self, Base) struct Self : Base
#define MQPORT_METHOD(Self, name, ...) virtual HRESULT name(__VA_ARGS__) = 0
#define MQPORT_METHOD_0(Self, name) virtual HRESULT name() = 0
#define MQPORT_IUNKNOWN_METHODS(Self) static_assert(true)
#else
#define MQPORT_NOEXCEPT
#define MQPORT_BEGIN_C
#define MQPORT_END_C
#define MQPORT_INTERFACE(Self, Base)             \
    typedef struct Self##Vtbl Self##Vtbl;        \
    struct Self { const Self##Vtbl* lpVtbl; };   \
    struct Self##Vtbl
#define MQPORT_METHOD(Self, name, ...) HRESULT (*name)(struct Self* This, __VA_ARGS__)
#define MQPORT_METHOD_0(Self, name) HRESULT (*name)(struct Self* This)
/* A C vtable repeats the methods that a C++ interface inherits. */
#define MQPORT_IUNKNOWN_METHODS(Self)                                        \
    HRESULT (*QueryInterface)(struct Self* This, REFIID iid, void** object); \
    ULONG (*AddRef)(struct Self* This);                                      \
    ULONG (*Release)(struct Self* This)
#endif
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
