// The buffer of a stored value, or of a message's body.
#pragma once

#include <algorithm>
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
        : SharedBytes{bytes.size(), [&](std::uint8_t* out) { std::ranges::copy(bytes, out); }} {}
    explicit SharedBytes(std::string_view bytes)
        : SharedBytes{std::span{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}} {}
    SharedBytes(const std::string& bytes) : SharedBytes{std::string_view{bytes}} {}
    SharedBytes(const Bytes& bytes) : SharedBytes{std::span{bytes}} {}

    /// This takes them over.
    SharedBytes(Bytes&& bytes) : size_{bytes.size()} {
        const auto owner = std::make_shared<Bytes>(std::move(bytes));
        data_ = {owner, owner->data()};
    }
    /// `fill` writes all `size` bytes.
    template <std::invocable<std::uint8_t*> Fill>
    SharedBytes(std::size_t size, const Fill& fill) : size_{size} {
        if (size == 0) return;
        data_ = std::make_shared_for_overwrite<std::uint8_t[]>(size);
        fill(data_.get());
    }
    /// Neither copies nor owns. It must not outlive `bytes`.
    static SharedBytes borrowed(std::span<const std::uint8_t> bytes) noexcept {
        return SharedBytes{}.at(bytes.data(), bytes.size());
    }

    [[nodiscard]] const std::uint8_t* data() const noexcept { return data_.get(); }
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
    [[nodiscard]] SharedBytes at(const std::uint8_t* first, std::size_t size) const noexcept {
        SharedBytes slice;
        slice.data_ = {data_, const_cast<std::uint8_t*>(first)};
        slice.size_ = size;
        return slice;
    }

    std::shared_ptr<std::uint8_t[]> data_;
    std::size_t size_ = 0;
};

}  // namespace mqport::engine
