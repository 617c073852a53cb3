// [MS-DTYP] 2.4.6 has the layouts.
#include "security_descriptor.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "arguments.hpp"

namespace mqport::capi {
namespace {

constexpr WORD dacl_present = 0x0004;
constexpr WORD sacl_present = 0x0010;
constexpr WORD self_relative = 0x8000;
/// Two lists of the greatest size, with the header and the SIDs, fit well within this.
constexpr DWORD greatest_offset = 0x30000;

enum DescriptorPart : std::uint8_t { owner_part, group_part, sacl_part, dacl_part };

template <class Place>
struct DescriptorHeader {
    BYTE revision = 1;
    BYTE reserved = 0;
    WORD control = 0;
    std::array<Place, 4> parts{};
};
using RelativeHeader = DescriptorHeader<DWORD>;
using AbsoluteHeader = DescriptorHeader<const BYTE*>;

/// A caller's buffer need not be aligned.
template <class T>
T copied_from(const BYTE* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

AbsoluteHeader header_of(const BYTE* bytes) {
    if (bytes[0] != 1) {
        fail(MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR,
             "The security descriptor has revision {}, not 1. Start it with InitializeSecurityDescriptor.",
             bytes[0]);
    }
    if ((copied_from<WORD>(bytes + 2) & self_relative) == 0) return copied_from<AbsoluteHeader>(bytes);
    const auto relative = copied_from<RelativeHeader>(bytes);
    AbsoluteHeader header{.control = relative.control};
    for (std::size_t part = 0; part < header.parts.size(); ++part) {
        const DWORD offset = relative.parts[part];
        if (offset == 0) continue;
        if (offset < sizeof relative || offset > greatest_offset) {
            fail(MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR,
                 "The security descriptor is marked self-relative, but {} cannot be the offset of a part.",
                 offset);
        }
        header.parts[part] = bytes + offset;
    }
    return header;
}

// A SID or ACL with a wrong header has no length to trust. Only its start is copied, for the engine to
// refuse.

std::optional<engine::Bytes> sid_at(const BYTE* sid) {
    if (sid == nullptr) return std::nullopt;
    return engine::Bytes(sid, sid + (sid[0] == 1 && sid[1] <= 15 ? 8 + 4 * sid[1] : 1));
}

std::optional<engine::Bytes> acl_at(const BYTE* acl, bool is_present) {
    if (!is_present) return std::nullopt;
    if (acl == nullptr) return engine::Bytes{};
    const bool has_size = acl[0] >= 2 && acl[0] <= 4;
    return engine::Bytes(acl, acl + std::max<WORD>(has_size ? copied_from<WORD>(acl + 2) : 0, 1));
}

engine::SecurityChanges parts_of(const void* descriptor, SECURITY_INFORMATION given) {
    const AbsoluteHeader header = header_of(static_cast<const BYTE*>(descriptor));
    engine::SecurityChanges parts;
    if (given & OWNER_SECURITY_INFORMATION) parts.owner = sid_at(header.parts[owner_part]);
    if (given & GROUP_SECURITY_INFORMATION) parts.group = sid_at(header.parts[group_part]);
    if (given & SACL_SECURITY_INFORMATION)
        parts.sacl = acl_at(header.parts[sacl_part], header.control & sacl_present);
    if (given & DACL_SECURITY_INFORMATION)
        parts.dacl = acl_at(header.parts[dacl_part], header.control & dacl_present);
    return parts;
}

}  // namespace

engine::SecurityChanges security_of_new_queue(const void* descriptor) {
    return descriptor != nullptr ? parts_of(descriptor, ~SECURITY_INFORMATION{0}) : engine::SecurityChanges{};
}

engine::SecurityChanges security_changes(const void* descriptor, SECURITY_INFORMATION given) {
    engine::SecurityChanges changes =
        descriptor != nullptr ? parts_of(descriptor, given) : engine::SecurityChanges{};
    const engine::QueueSecurity defaults = engine::default_security();
    if ((given & OWNER_SECURITY_INFORMATION) && !changes.owner) changes.owner = defaults.owner;
    if ((given & GROUP_SECURITY_INFORMATION) && !changes.group) changes.group = defaults.group;
    if ((given & DACL_SECURITY_INFORMATION) && !changes.dacl) changes.dacl = defaults.dacl;
    return changes;
}

engine::Bytes self_relative_descriptor(const engine::QueueSecurity& security, SECURITY_INFORMATION wanted) {
    RelativeHeader header{.control = self_relative};
    engine::Bytes bytes(sizeof header);
    const auto append = [&](DescriptorPart part, const engine::Bytes& contents) {
        if (!contents.empty()) header.parts[part] = static_cast<DWORD>(bytes.size());
        std::ranges::copy(contents, std::back_inserter(bytes));
    };
    if (wanted & OWNER_SECURITY_INFORMATION) append(owner_part, security.owner);
    if (wanted & GROUP_SECURITY_INFORMATION) append(group_part, security.group);
    if (wanted & DACL_SECURITY_INFORMATION) {
        header.control |= dacl_present;
        append(dacl_part, security.dacl);
    }
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

}  // namespace mqport::capi
