/* GUIDs, and __uuidof. */
#pragma once

#include <mqport/abi.h>
#include <stdint.h>
#include <string.h>

#define GUID_DEFINED
typedef struct _GUID {
    uint32_t Data1;
    uint16_t Data2;
    uint16_t Data3;
    uint8_t Data4[8];
} GUID, IID, CLSID, UUID, *LPGUID, *LPIID, *LPCLSID;
typedef const GUID* LPCGUID;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#ifdef __cplusplus

typedef const GUID& REFGUID;

/* Defines the constant in every file that sees it, so INITGUID makes no difference. */
#define MQPORT_DEFINE_GUID(name, l, w1, w2, ...) inline constexpr GUID name = {l, w1, w2, {__VA_ARGS__}}

/* Gives __uuidof(Type) its value. Use it at global scope; Type may be incomplete. */
#define MQPORT_DECLARE_UUID(Type, l, w1, w2, ...)                     \
    extern "C++" {                                                    \
    template <>                                                       \
    struct mqport::Uuid<Type> {                                       \
        static constexpr GUID value = {l, w1, w2, {__VA_ARGS__}};     \
    };                                                                \
    }                                                                 \
    static_assert(true)

#define __uuidof(...) ::mqport::Uuid<__typeof__(__VA_ARGS__)>::value

extern "C++" {
namespace mqport {
template <class T> struct Uuid;
template <class T> struct Uuid<T*> : Uuid<T> {};
template <class T> struct Uuid<T&> : Uuid<T> {};
template <class T> struct Uuid<const T> : Uuid<T> {};
}  // namespace mqport

constexpr bool operator==(const GUID& a, const GUID& b) noexcept {
    for (int i = 0; i < 8; ++i) {
        if (a.Data4[i] != b.Data4[i]) return false;
    }
    return a.Data1 == b.Data1 && a.Data2 == b.Data2 && a.Data3 == b.Data3;
}
constexpr int IsEqualGUID(const GUID& a, const GUID& b) noexcept { return a == b; }
}

#else

typedef const GUID* REFGUID;

#define MQPORT_DEFINE_GUID(name, l, w1, w2, ...) \
    static const GUID name __attribute__((unused)) = {l, w1, w2, {__VA_ARGS__}}
#define MQPORT_DECLARE_UUID(Type, ...) struct Type

static inline int IsEqualGUID(const GUID* a, const GUID* b) { return memcmp(a, b, sizeof(GUID)) == 0; }

#endif

/* Declares an interface's name, its IID_ constant and its __uuidof. */
#define MQPORT_DECLARE_IID(Type, ...)             \
    typedef struct Type Type;                     \
    MQPORT_DEFINE_GUID(IID_##Type, __VA_ARGS__);  \
    MQPORT_DECLARE_UUID(Type, __VA_ARGS__)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

typedef REFGUID REFIID;
typedef REFGUID REFCLSID;

#define DEFINE_GUID(name, ...) MQPORT_DEFINE_GUID(name, __VA_ARGS__)
#define IsEqualIID(a, b) IsEqualGUID(a, b)
#define IsEqualCLSID(a, b) IsEqualGUID(a, b)
#define InlineIsEqualGUID(a, b) IsEqualGUID(a, b)

MQPORT_DEFINE_GUID(GUID_NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
#define IID_NULL GUID_NULL
#define CLSID_NULL GUID_NULL
