// Where a read puts its message: the caller's MQMSGPROPS.
#pragma once

#include "message_properties.hpp"

namespace mqport::capi {

/// All that can fail is done before the message is removed, so none is lost on its way to the caller.
class Reception {
public:
    /// Checks the set, which may be null, and notes each buffer's capacity.
    explicit Reception(MQMSGPROPS* properties);

    /// Returns whether every buffer is large enough. The last message prepared is the one to deliver.
    bool prepare(const engine::StoredMessage& stored);
    [[nodiscard]] bool wants_body() const noexcept { return wants_body_; }
    /// Fills in the set. Throws only if prepare returned false, with the error of the first short buffer.
    HRESULT deliver() const;

private:
    struct Slot {
        const MessageProperty* property = nullptr;
        std::size_t index = 0;
        /// Set for a buffer of the caller's choosing, in the units of length_of.
        std::optional<DWORD> capacity = {};

        [[nodiscard]] bool holds(const Field& field, Width width) const noexcept {
            return !capacity || length_of(field, width) <= *capacity;
        }
    };

    [[nodiscard]] std::optional<DWORD> checked_capacity(const MessageProperty& property,
                                                        const PROPVARIANT& value) const;
    void write(const Slot& slot, const Field& field) const noexcept;

    /// Noted at the call, since the read may end on a thread with another caller_width().
    Width width_ = caller_width();
    PropertySet set_;
    std::vector<Slot> slots_;
    HRESULT warning_ = MQ_OK;
    bool wants_body_;
    engine::Message message_;
    /// The message's body, with text converted to the caller's width.
    engine::SharedBytes body_;
};

}  // namespace mqport::capi
