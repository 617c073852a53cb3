// What the files on SIDs, lists, descriptors and SDDL share. A failure throws shim::Win32Error.
#pragma once

#include <mqport/win32.h>
#include <mqport/win32_security.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernel.hpp"

namespace mqport::security {

using Bytes = std::vector<BYTE>;

inline void require(bool condition, DWORD error) {
    if (!condition) throw shim::Win32Error{error};
}

/// A caller's buffer need not be aligned.
template <class T>
T read_as(const void* bytes) {
    T value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
Bytes bytes_of(const T& value) {
    const auto* first = reinterpret_cast<const BYTE*>(&value);
    return {first, first + sizeof value};
}

inline void append(Bytes& to, const Bytes& more) {
    for (const BYTE each : more) to.push_back(each);
}

/// In capitals, since names and SDDL ignore case.
std::string text_argument(BOOL wide, const void* text);
/// A copy for LocalFree.
void* local_copy(const Bytes& bytes);
/// With its terminator.
Bytes encoded_text(BOOL wide, std::string_view ascii);

Bytes copy_of_sid(const void* sid);
/// From the S- form, or SDDL's two letters.
Bytes parse_sid(std::string_view text);
std::string sid_text(const Bytes& sid);
/// SDDL's two letters, if it has them, and otherwise the S- form.
std::string short_sid_text(const Bytes& sid);
Bytes sid_of_account(std::string_view name);

/// One that allows, denies or audits.
struct Entry {
    BYTE type = 0;
    BYTE flags = 0;
    DWORD mask = 0;
    Bytes sid;
};
std::vector<Entry> entries_of(const void* acl);
Bytes acl_of(const std::vector<Entry>& entries);

struct Descriptor {
    WORD control = 0;
    /// By MQPORT_OWNER and its like. A part that is absent or null has no bytes.
    std::array<Bytes, 4> parts;
};
Descriptor read_descriptor(const void* descriptor);
Bytes self_relative(const Descriptor& descriptor);

}  // namespace mqport::security
