// How records become bytes. A record lists its fields once, in fields(), for both directions.
//
// Numbers are LEB128. Sequences are a count, then the elements. Text is UTF-16LE.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "engine/error.hpp"
#include "engine/shared_bytes.hpp"

namespace mqport::engine {

static_assert(std::endian::native == std::endian::little, "Text is copied as it lies in memory");

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

/// Counts the bytes of a record when it has no buffer, and writes them when it has one.
template <bool writes>
class Encoder {
public:
    explicit Encoder(std::uint8_t* buffer = nullptr) : buffer_{buffer} {}

    template <class... Fields>
    void operator()(const Fields&... all) {
        (field(all), ...);
    }
    [[nodiscard]] static bool has_ended() { return false; }
    [[nodiscard]] std::size_t size() const { return size_; }
    void raw(const void* data, std::size_t size) {
        if (writes && size != 0) std::memcpy(buffer_ + size_, data, size);
        size_ += size;
    }

private:
    void number(std::uint64_t value) {
        for (;; value >>= 7) {
            if (writes)
                buffer_[size_] = static_cast<std::uint8_t>((value & 0x7F) | (value > 0x7F ? 0x80 : 0));
            ++size_;
            if (value <= 0x7F) return;
        }
    }

    void field(const TimePoint& time) { number(time == never ? 0 : time.time_since_epoch().count() + 1); }
    void field(const Guid& guid) { field(guid.bytes); }
    template <std::size_t size>
    void field(const std::array<std::uint8_t, size>& bytes) {
        // Most ids in a record are all zero.
        const bool is_set = std::memcmp(bytes.data(), std::array<std::uint8_t, size>{}.data(), size) != 0;
        field(is_set);
        if (is_set) raw(bytes.data(), size);
    }
    template <class T, std::size_t size>
    void field(const std::array<T, size>& elements) {
        for (const T& element : elements) field(element);
    }
    template <class T>
    void field(const std::optional<T>& value) {
        field(value.has_value());
        if (value) field(*value);
    }
    template <class T>
    void field(const T& value) {
        if constexpr (Scalar<T>) {
            number(static_cast<std::uint64_t>(value));
        } else if constexpr (requires { value.data(); }) {
            number(value.size());
            if constexpr (Scalar<typename T::value_type>) {
                raw(value.data(), value.size() * sizeof(typename T::value_type));
            } else {
                for (const auto& element : value) field(element);
            }
        } else {
            fields(*this, const_cast<T&>(value));  // An encoder only reads.
        }
    }

    std::uint8_t* buffer_;
    std::size_t size_ = 0;
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_{bytes} {}

    template <class... Fields>
    void operator()(Fields&... all) {
        (field(all), ...);
    }

    /// A record of an earlier format version ends early, and its later fields keep their defaults.
    [[nodiscard]] bool has_ended() const { return rest_.empty(); }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    void skip(std::size_t size) { rest_.remove_prefix(size); }

    [[noreturn]] static void damaged() {
        throw Error{Errc::message_storage_failed, "A record in the store is damaged. Restore a backup."};
    }

    void raw(void* data, std::size_t size) {
        if (size > rest_.size()) damaged();
        if (size != 0) std::memcpy(data, rest_.data(), size);
        rest_.remove_prefix(size);
    }

private:
    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte <= 0x7F) return value;
        }
        damaged();
    }

    void field(TimePoint& time) {
        const std::uint64_t stored = number();
        time = stored == 0 ? never : TimePoint{Duration{stored - 1}};
    }
    void field(Guid& guid) { field(guid.bytes); }
    template <std::size_t size>
    void field(std::array<std::uint8_t, size>& bytes) {
        if (number() != 0) raw(bytes.data(), size);
    }
    template <class T, std::size_t size>
    void field(std::array<T, size>& elements) {
        for (T& element : elements) field(element);
    }
    template <class T>
    void field(std::optional<T>& value) {
        if (number() != 0) field(value.emplace());
    }
    template <class T>
    void field(T& value) {
        if constexpr (Scalar<T>) {
            value = static_cast<T>(number());
        } else if constexpr (requires { value.data(); }) {
            const std::uint64_t count = number();
            if (count > rest_.size()) damaged();
            if (count == 0) return;
            value.resize(count);
            if constexpr (Scalar<typename T::value_type>) {
                raw(value.data(), count * sizeof(typename T::value_type));
            } else {
                for (auto& element : value) field(element);
            }
        } else {
            fields(*this, value);
        }
    }

    std::string_view rest_;
};

template <class Record>
SharedBytes encode(const Record& record) {
    Encoder<false> counter;
    counter(record);
    return {counter.size(), [&](std::uint8_t* bytes) { Encoder<true>{bytes}(record); }};
}

template <class Record>
Record decode(std::string_view bytes) {
    Record record{};
    Decoder{bytes}(record);
    return record;
}

}  // namespace mqport::engine
