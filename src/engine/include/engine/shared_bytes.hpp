// The buffer of a stored value, or of a message's body.
#pragma once

#include <atomic>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstring>
#include <memory>
#include <span>

#include "engine/types.hpp"

namespace mqport::engine {

/// Bytes that never change, so that copies and slices share one buffer. Safe across threads.
class SharedBytes {
public:
    SharedBytes() = default;
    // Each of these copies.
    explicit SharedBytes(std::span<const std::uint8_t> bytes)
        : SharedBytes{bytes.size(),
                      [&](std::uint8_t* out) { std::memcpy(out, bytes.data(), bytes.size()); }} {}
    explicit SharedBytes(std::string_view bytes)
        : SharedBytes{std::span{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}} {}
    SharedBytes(const std::string& bytes) : SharedBytes{std::string_view{bytes}} {}
    SharedBytes(const Bytes& bytes) : SharedBytes{std::span{bytes}} {}

    /// `fill` writes all `size` bytes.
    template <std::invocable<std::uint8_t*> Fill>
    SharedBytes(std::size_t size, const Fill& fill) : size_{size} {
        if (size == 0) return;
        buffer_ = {new (::operator new(sizeof(Buffer) + size)) Buffer, false};
        auto* bytes = reinterpret_cast<std::uint8_t*>(buffer_.get() + 1);
        data_ = bytes;
        fill(bytes);
    }
    /// Neither copies nor owns. It must not outlive `bytes`.
    static SharedBytes borrowed(std::span<const std::uint8_t> bytes) noexcept {
        return SharedBytes{}.at(bytes.data(), bytes.size());
    }

    [[nodiscard]] const std::uint8_t* data() const noexcept { return data_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const std::uint8_t* begin() const noexcept { return data(); }
    [[nodiscard]] const std::uint8_t* end() const noexcept { return data() + size_; }
    const std::uint8_t& operator[](std::size_t index) const noexcept { return data()[index]; }
    [[nodiscard]] std::string_view view() const noexcept {
        return {reinterpret_cast<const char*>(data()), size_};
    }
    /// From `offset` to the end.
    [[nodiscard]] SharedBytes from(std::size_t offset) const noexcept {
        return at(data() + offset, size_ - offset);
    }

    friend bool operator==(const SharedBytes& one, const SharedBytes& other) noexcept {
        return one.view() == other.view();
    }

private:
    /// The bytes follow it.
    struct Buffer {
        std::atomic<std::size_t> references = 1;

        friend void intrusive_ptr_add_ref(Buffer* buffer) noexcept {
            buffer->references.fetch_add(1, std::memory_order_relaxed);
        }
        friend void intrusive_ptr_release(Buffer* buffer) noexcept {
            if (buffer->references.fetch_sub(1, std::memory_order_acq_rel) == 1) ::operator delete(buffer);
        }
    };

    [[nodiscard]] SharedBytes at(const std::uint8_t* first, std::size_t size) const noexcept {
        SharedBytes slice;
        slice.buffer_ = buffer_;
        slice.data_ = first;
        slice.size_ = size;
        return slice;
    }

    boost::intrusive_ptr<Buffer> buffer_;
    const std::uint8_t* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace mqport::engine
