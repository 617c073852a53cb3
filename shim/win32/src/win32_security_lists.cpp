// Access-control lists and security descriptors: [MS-DTYP] 2.4.4 to 2.4.6.
#include <aclapi.h>

#include <algorithm>
#include <cstddef>

#include "win32_security.hpp"

namespace mqport::security {
namespace {

constexpr std::size_t sid_offset = offsetof(ACCESS_ALLOWED_ACE, SidStart);
// By part. An owner or group is present if it is not null.
constexpr WORD present_bits[] = {0, 0, SE_SACL_PRESENT, SE_DACL_PRESENT};
constexpr WORD defaulted_bits[] = {SE_OWNER_DEFAULTED, SE_GROUP_DEFAULTED, SE_SACL_DEFAULTED,
                                   SE_DACL_DEFAULTED};

/// 0 unless a whole entry lies within `room`.
DWORD entry_size(const BYTE* entry, std::size_t room) {
    const DWORD size = room < sizeof(ACE_HEADER) ? 0 : read_as<ACE_HEADER>(entry).AceSize;
    return size >= sid_offset && size <= room && size % 4 == 0 ? size : 0;
}

Bytes entry_bytes(const Entry& entry) {
    Bytes bytes =
        bytes_of(ACE_HEADER{entry.type, entry.flags, static_cast<WORD>(sid_offset + entry.sid.size())});
    append(bytes, bytes_of(entry.mask));
    append(bytes, entry.sid);
    return bytes;
}

WORD control_of(const void* descriptor) {
    require(descriptor != nullptr, ERROR_INVALID_SECURITY_DESCR);
    require(read_as<BYTE>(descriptor) == SECURITY_DESCRIPTOR_REVISION, ERROR_UNKNOWN_REVISION);
    return read_as<SECURITY_DESCRIPTOR_RELATIVE>(descriptor).Control;
}

bool has_part(WORD control, int part) {
    require(part >= MQPORT_OWNER && part <= MQPORT_DACL, ERROR_INVALID_PARAMETER);
    return (control & present_bits[part]) == present_bits[part];
}

std::size_t pointer_offset(int part) { return offsetof(SECURITY_DESCRIPTOR, Owner) + part * sizeof(PVOID); }
std::size_t offset_offset(int part) {
    return offsetof(SECURITY_DESCRIPTOR_RELATIVE, Owner) + part * sizeof(DWORD);
}

const BYTE* part_of(const void* descriptor, int part) {
    const WORD control = control_of(descriptor);
    const auto* bytes = static_cast<const BYTE*>(descriptor);
    if (!has_part(control, part)) return nullptr;
    if ((control & SE_SELF_RELATIVE) == 0) return read_as<const BYTE*>(bytes + pointer_offset(part));
    const auto offset = read_as<DWORD>(bytes + offset_offset(part));
    return offset == 0 ? nullptr : bytes + offset;
}

template <class Access>
void merge(std::vector<Entry>& entries, const Access& access) {
    const auto& trustee = access.Trustee;
    const ACCESS_MODE mode = access.grfAccessMode;
    if (mode == NOT_USED_ACCESS) return;
    require(mode <= REVOKE_ACCESS && trustee.TrusteeForm <= TRUSTEE_IS_NAME, ERROR_INVALID_PARAMETER);
    Entry added{static_cast<BYTE>(mode == DENY_ACCESS ? ACCESS_DENIED_ACE_TYPE : ACCESS_ALLOWED_ACE_TYPE),
                static_cast<BYTE>(access.grfInheritance), access.grfAccessPermissions,
                trustee.TrusteeForm == TRUSTEE_IS_SID
                    ? copy_of_sid(trustee.ptstrName)
                    : sid_of_account(text_argument(sizeof *trustee.ptstrName > 1, trustee.ptstrName))};
    for (Entry& old : entries) {
        if (old.sid != added.sid || (old.flags & INHERITED_ACE) != 0) continue;
        if (mode == SET_ACCESS || (mode == REVOKE_ACCESS && old.type != ACCESS_DENIED_ACE_TYPE)) {
            old.mask = 0;
        } else if (mode != REVOKE_ACCESS && old.flags == added.flags) {
            if (old.type == added.type) added.mask |= old.mask;
            old.mask &= ~added.mask;
        }
    }
    std::erase_if(entries, [&](const Entry& old) { return old.sid == added.sid && old.mask == 0; });
    if (mode == REVOKE_ACCESS) return;
    // Denials come first, and inherited entries last.
    const auto place = std::ranges::find_if(
        entries, [&](const Entry& old) { return mode == DENY_ACCESS || (old.flags & INHERITED_ACE) != 0; });
    entries.insert(place, std::move(added));
}

}  // namespace

std::vector<Entry> entries_of(const void* acl) {
    require(mqport_acl_offset(static_cast<const ACL*>(acl), MAXDWORD) != 0, ERROR_INVALID_ACL);
    std::vector<Entry> entries;
    const BYTE* next = static_cast<const BYTE*>(acl) + sizeof(ACL);
    for (WORD left = read_as<ACL>(acl).AceCount; left > 0; --left) {
        const auto header = read_as<ACE_HEADER>(next);
        require(header.AceType <= SYSTEM_AUDIT_ACE_TYPE, ERROR_NOT_SUPPORTED);
        const std::size_t room = header.AceSize - sid_offset;
        require(room >= 8 && room >= GetSidLengthRequired(next[sid_offset + 1]), ERROR_INVALID_ACL);
        entries.push_back({header.AceType, header.AceFlags, read_as<DWORD>(next + sizeof header),
                           copy_of_sid(next + sid_offset)});
        next += header.AceSize;
    }
    return entries;
}

Bytes acl_of(const std::vector<Entry>& entries) {
    Bytes body;
    for (const Entry& entry : entries) append(body, entry_bytes(entry));
    require(sizeof(ACL) + body.size() <= UINT16_MAX, ERROR_ALLOTTED_SPACE_EXCEEDED);
    Bytes acl = bytes_of(ACL{ACL_REVISION, 0, static_cast<WORD>(sizeof(ACL) + body.size()),
                             static_cast<WORD>(entries.size()), 0});
    append(acl, body);
    return acl;
}

Descriptor read_descriptor(const void* descriptor) {
    Descriptor result{control_of(descriptor), {}};
    for (int part = MQPORT_OWNER; part <= MQPORT_DACL; ++part) {
        const BYTE* const bytes = part_of(descriptor, part);
        if (bytes == nullptr) continue;
        if (part < MQPORT_SACL) {
            result.parts[part] = copy_of_sid(bytes);
        } else {
            require(mqport_acl_offset(reinterpret_cast<const ACL*>(bytes), MAXDWORD) != 0, ERROR_INVALID_ACL);
            result.parts[part].assign(bytes, bytes + read_as<ACL>(bytes).AclSize);
        }
    }
    return result;
}

Bytes self_relative(const Descriptor& descriptor) {
    const auto control = static_cast<WORD>(descriptor.control | SE_SELF_RELATIVE);
    Bytes bytes =
        bytes_of(SECURITY_DESCRIPTOR_RELATIVE{SECURITY_DESCRIPTOR_REVISION, 0, control, 0, 0, 0, 0});
    for (int part = MQPORT_OWNER; part <= MQPORT_DACL; ++part) {
        if (descriptor.parts[part].empty()) continue;
        while (bytes.size() % sizeof(DWORD) != 0) bytes.push_back(0);
        const auto offset = static_cast<DWORD>(bytes.size());
        memcpy(&bytes[offset_offset(part)], &offset, sizeof offset);
        append(bytes, descriptor.parts[part]);
    }
    return bytes;
}

}  // namespace mqport::security

BOOL mqport_security_fail(DWORD error) noexcept {
    SetLastError(error);
    return FALSE;
}

BOOL mqport_security_get_part(PVOID descriptor, int part, LPBOOL present, PVOID pointer_to_set,
                              LPBOOL defaulted) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const WORD control = control_of(descriptor);
        const BYTE* const value = part_of(descriptor, part);
        if (present) *present = has_part(control, part);
        if (pointer_to_set) memcpy(pointer_to_set, &value, sizeof value);
        if (defaulted) *defaulted = (control & defaulted_bits[part]) != 0;
        return TRUE;
    });
}

BOOL mqport_security_set_part(PVOID descriptor, int part, BOOL present, PVOID value,
                              BOOL defaulted) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        WORD control = control_of(descriptor);
        require((control & SE_SELF_RELATIVE) == 0, ERROR_INVALID_SECURITY_DESCR);
        require(part >= MQPORT_OWNER && part <= MQPORT_DACL, ERROR_INVALID_PARAMETER);
        control &= static_cast<WORD>(~(present_bits[part] | defaulted_bits[part]));
        if (present) control |= present_bits[part];
        if (present && defaulted) control |= defaulted_bits[part];
        auto* const bytes = static_cast<BYTE*>(descriptor);
        memcpy(bytes + offsetof(SECURITY_DESCRIPTOR, Control), &control, sizeof control);
        if (present) memcpy(bytes + pointer_offset(part), &value, sizeof value);
        return TRUE;
    });
}

DWORD mqport_security_flatten(PVOID descriptor, PVOID buffer, DWORD size) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(DWORD{0}, [&] {
        const Bytes bytes = self_relative(read_descriptor(descriptor));
        if (buffer && bytes.size() <= size) std::ranges::copy(bytes, static_cast<BYTE*>(buffer));
        return static_cast<DWORD>(bytes.size());
    });
}

DWORD mqport_acl_offset(const ACL* acl, DWORD index) noexcept {
    using namespace mqport::security;
    if (!acl) return 0;
    const auto header = read_as<ACL>(acl);
    if (header.AclRevision < ACL_REVISION || header.AclRevision > ACL_REVISION_DS ||
        header.AclSize < sizeof(ACL))
        return 0;
    DWORD end = sizeof(ACL);
    DWORD offset = end;
    for (DWORD each = 0; each < header.AceCount; ++each) {
        const DWORD size = entry_size(reinterpret_cast<const BYTE*>(acl) + end, header.AclSize - end);
        if (size == 0) return 0;
        end += size;
        if (each < index) offset = end;
    }
    return offset;
}

BOOL mqport_acl_insert(PACL acl, DWORD revision, DWORD index, LPCVOID entries, DWORD length) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const DWORD end = mqport_acl_offset(acl, MAXDWORD);
        require(end != 0, ERROR_INVALID_ACL);
        require(entries && revision >= ACL_REVISION && revision <= ACL_REVISION_DS, ERROR_INVALID_PARAMETER);
        require(length <= acl->AclSize - end, ERROR_INSUFFICIENT_BUFFER);
        // They may lie in the list itself.
        const Bytes added(static_cast<const BYTE*>(entries), static_cast<const BYTE*>(entries) + length);
        WORD count = acl->AceCount;
        for (DWORD offset = 0; offset < length; ++count) {
            const DWORD size = entry_size(&added[offset], length - offset);
            require(size != 0, ERROR_INVALID_PARAMETER);
            offset += size;
        }
        const DWORD offset = mqport_acl_offset(acl, index);
        BYTE* const place = reinterpret_cast<BYTE*>(acl) + offset;
        memmove(place + length, place, end - offset);
        std::ranges::copy(added, place);
        acl->AceCount = count;
        acl->AclRevision = std::max(acl->AclRevision, static_cast<BYTE>(revision));
        return TRUE;
    });
}

BOOL mqport_acl_add(PACL acl, DWORD revision, BYTE type, DWORD flags, DWORD mask, PSID sid) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const Bytes entry = entry_bytes({type, static_cast<BYTE>(flags), mask, copy_of_sid(sid)});
        if (mqport_acl_insert(acl, revision, MAXDWORD, entry.data(), static_cast<DWORD>(entry.size())))
            return TRUE;
        require(GetLastError() != ERROR_INSUFFICIENT_BUFFER, ERROR_ALLOTTED_SPACE_EXCEEDED);
        return FALSE;
    });
}

DWORD mqport_acl_merge(BOOL wide, ULONG count, LPCVOID entries, PACL old_acl, PACL* new_acl) noexcept {
    using namespace mqport::security;
    const bool succeeded = mqport::shim::win32_call(false, [&] {
        require(new_acl && (entries || count == 0), ERROR_INVALID_PARAMETER);
        std::vector<Entry> merged = old_acl ? entries_of(old_acl) : std::vector<Entry>{};
        for (ULONG index = 0; index < count; ++index) {
            if (wide) {
                merge(merged, static_cast<const EXPLICIT_ACCESS_W*>(entries)[index]);
            } else {
                merge(merged, static_cast<const EXPLICIT_ACCESS_A*>(entries)[index]);
            }
        }
        *new_acl = count == 0 && !old_acl ? nullptr : static_cast<PACL>(local_copy(acl_of(merged)));
        return true;
    });
    return succeeded ? ERROR_SUCCESS : GetLastError();
}
