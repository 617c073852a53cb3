// The table of PROPID_M_ properties.
#pragma once

#include <boost/variant2/variant.hpp>

#include "property_set.hpp"

namespace mqport::capi {

using ByteView = std::span<const std::uint8_t>;

/// A message that is being put together for a send.
struct Draft {
    engine::Message message;
    engine::GivenProperties given;
    /// The caller's. How it is stored depends on the body type, which may come later in the set.
    ByteView body;
};

/// A message that is being read, with its body in the caller's form.
struct Arrival {
    const engine::Message& message;
    ByteView body;
    Width width;
};

/// A property of an Arrival. Making one never allocates.
using Field = boost::variant2::variant<std::int64_t, engine::Guid, engine::TextView, ByteView>;

struct MessageProperty : Property {
    /// Null for a property that a read ignores.
    Field (*get)(const Arrival&) = nullptr;
    /// Null for a property that a send ignores.
    void (*put)(Draft&, const Input&) = nullptr;
    /// For one that is read into a buffer of the caller's choosing: the property that gives its length, and
    /// the error if the buffer is short.
    Property length = {};
    HRESULT too_small = MQ_OK;
};

std::span<const MessageProperty> message_properties() noexcept;
PropertySet message_set(MQMSGPROPS* properties);

/// In bytes, or in WCHARs with the terminator. Empty text is absent, and has the length 0.
DWORD length_of(const Field& field, Width width) noexcept;
/// Whether the body is WCHARs to the caller and UTF-16 in the queue.
bool has_text_body(const engine::Message& message) noexcept;

}  // namespace mqport::capi
