// A queue's owner and access-control list. They are kept and given back, and never enforced: whoever can open
// the store can use every queue. So a list that would keep anyone out is refused.
#pragma once

#include <optional>

#include "engine/types.hpp"

namespace mqport::engine {

/// The list is part of its queue's record, which every send and receive writes.
inline constexpr std::size_t max_dacl_size = 8192;

struct QueueSecurity {
    /// SIDs: [MS-DTYP] 2.4.2.2.
    Bytes owner;
    Bytes group;
    /// [MS-DTYP] 2.4.5. No bytes stand for the null DACL.
    Bytes dacl;
};

/// Administrators own the queue, and Everyone has every right.
QueueSecurity default_security();

/// The parts that a call sets. The others keep their values.
struct SecurityChanges {
    std::optional<Bytes> owner;
    std::optional<Bytes> group;
    std::optional<Bytes> dacl;
    /// It is not kept, so it must have no entries.
    std::optional<Bytes> sacl;

    /// Throws illegal_security_descriptor for a malformed part, and unsupported_operation for one that asks
    /// for denial or auditing.
    void check() const;
    void apply_to(std::optional<QueueSecurity>& security) const;
};

}  // namespace mqport::engine
