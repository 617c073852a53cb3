#include "engine/security.hpp"

#include <span>

#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

using ByteSpan = std::span<const std::uint8_t>;

// [MS-DTYP] 2.4.4 and 2.4.5.
constexpr std::size_t acl_header_size = 8;
constexpr std::size_t ace_sid_offset = 8;
constexpr std::uint8_t access_allowed_ace = 0;
constexpr std::uint8_t inherit_only_ace = 0x08;

constexpr const char* only_boundary =
    "Nothing would enforce that: whoever can open the store can use every queue. Pass a null DACL or one "
    "that only grants, and limit access with the store's own permissions.";

std::size_t word_at(ByteSpan bytes, std::size_t offset) { return bytes[offset] + bytes[offset + 1] * 256U; }

bool denies(std::uint8_t ace_type) {
    return ace_type == 1 || ace_type == 6 || ace_type == 10 || ace_type == 12;
}

void check_sid(ByteSpan sid, std::string_view whose) {
    if (sid.size() < 8 || sid[0] != 1 || sid[1] > 15 || sid.size() < 8U + 4U * sid[1]) {
        fail(Errc::illegal_security_descriptor,
             "The SID of {} is malformed. It needs revision 1 and all of its subauthorities, 15 at most.",
             whose);
    }
}

std::size_t checked_entry_count(ByteSpan acl, std::string_view name) {
    if (acl.size() < acl_header_size || acl[0] < 2 || acl[0] > 4) {
        fail(Errc::illegal_security_descriptor,
             "The {} has a wrong revision or size. Start it with InitializeAcl.", name);
    }
    return word_at(acl, 4);
}

void check_dacl(ByteSpan dacl) {
    const std::size_t count = checked_entry_count(dacl, "DACL");
    ByteSpan rest = dacl.subspan(acl_header_size);
    bool grants = false;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t size = rest.size() < ace_sid_offset ? 0 : word_at(rest, 2);
        if (size < ace_sid_offset || size > rest.size() || size % 4 != 0) {
            fail(Errc::illegal_security_descriptor,
                 "Entry {} of the DACL has a wrong size, or lies outside it. Check AclSize and AceCount.",
                 index);
        }
        if (denies(rest[0]))
            fail(Errc::unsupported_operation, "Entry {} of the DACL denies access. {}", index, only_boundary);
        if (rest[0] != access_allowed_ace) {
            fail(Errc::unsupported_operation,
                 "Entry {} of the DACL has type {}. Use ACCESS_ALLOWED_ACE_TYPE.", index, rest[0]);
        }
        check_sid(rest.first(size).subspan(ace_sid_offset), fmt::format("entry {} of the DACL", index));
        const bool has_rights = word_at(rest, 4) != 0 || word_at(rest, 6) != 0;
        if (has_rights && (rest[1] & inherit_only_ace) == 0) grants = true;
        rest = rest.subspan(size);
    }
    if (!grants) {
        fail(Errc::unsupported_operation, "The DACL grants nothing, which denies access to everyone. {}",
             only_boundary);
    }
    if (dacl.size() - rest.size() > max_dacl_size) {
        fail(Errc::insufficient_resources,
             "The DACL's entries take {} bytes, and the limit is {}. Grant to groups.",
             dacl.size() - rest.size(), max_dacl_size);
    }
}

/// Programs often build a list in a large buffer, of which the rest is not initialised.
Bytes without_free_space(const Bytes& dacl) {
    if (dacl.empty()) return {};
    std::size_t size = acl_header_size;
    for (std::size_t left = word_at(dacl, 4); left > 0; --left) size += word_at(dacl, size + 2);
    Bytes used(dacl.data(), dacl.data() + size);
    used.at(2) = static_cast<std::uint8_t>(size);
    used.at(3) = static_cast<std::uint8_t>(size >> 8);
    return used;
}

}  // namespace

QueueSecurity default_security() {
    const Bytes administrators{1, 2, 0, 0, 0, 0, 0, 5, 32, 0, 0, 0, 0x20, 2, 0, 0};
    // clang-format off
    return {administrators, administrators, {
        2, 0, 28, 0, 1, 0, 0, 0,              // A list of one entry,
        0, 0, 20, 0, 0x3F, 0, 0x0F, 0,        // which allows MQSEC_QUEUE_GENERIC_ALL
        1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}};  // to S-1-1-0.
    // clang-format on
}

void SecurityChanges::check() const {
    if (owner) check_sid(*owner, "the owner");
    if (group) check_sid(*group, "the group");
    if (dacl && !dacl->empty()) check_dacl(*dacl);
    if (sacl && !sacl->empty() && checked_entry_count(*sacl, "SACL") != 0)
        fail(Errc::unsupported_operation, "The SACL has entries, but nothing is audited. Leave it out.");
}

void SecurityChanges::apply_to(std::optional<QueueSecurity>& security) const {
    if (!owner && !group && !dacl) return;
    if (!security) security = default_security();
    if (owner) security->owner = *owner;
    if (group) security->group = *group;
    if (dacl) security->dacl = without_free_space(*dacl);
}

}  // namespace mqport::engine
