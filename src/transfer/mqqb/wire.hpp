// Little-endian fields, and the header that opens every packet. Alignment counts from the packet's start.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cstring>

#include "transfer/packets.hpp"

namespace mqport::transfer {

template <class... Values>
[[noreturn]] void malformed(fmt::format_string<Values...> clause, Values&&... values) {
    throw ProtocolError{"a malformed packet: " + fmt::format(clause, std::forward<Values>(values)...)};
}

class Reader {
public:
    explicit Reader(ByteView packet) : packet_{packet} {}

    ByteView bytes(std::size_t count) {
        if (count > packet_.size() - offset_) malformed("a field at byte {} runs past its end", offset_);
        offset_ += count;
        return packet_.subspan(offset_ - count, count);
    }
    std::uint8_t u8() { return bytes(1)[0]; }
    std::uint16_t u16() { return boost::endian::load_little_u16(bytes(2).data()); }
    std::uint32_t u32() { return boost::endian::load_little_u32(bytes(4).data()); }
    std::uint64_t u64() { return boost::endian::load_little_u64(bytes(8).data()); }
    template <std::size_t size>
    std::array<std::uint8_t, size> array() {
        std::array<std::uint8_t, size> copy{};
        std::ranges::copy(bytes(size), copy.begin());
        return copy;
    }
    engine::Guid guid() { return {array<16>()}; }
    engine::Bytes copy(std::size_t count) {
        const ByteView view = bytes(count);
        return {view.begin(), view.end()};
    }
    /// `size` is in bytes, and includes a terminator unless it is 0.
    engine::Text text(std::size_t size) {
        const ByteView view = bytes(size);
        if (size == 0) return {};
        if (size % 2 != 0 || view[size - 1] != 0 || view[size - 2] != 0)
            malformed("the text that ends at byte {} has no terminator", offset_);
        engine::Text units(size / 2 - 1, u'\0');
        std::memcpy(units.data(), view.data(), size - 2);
        return units;
    }
    engine::Text terminated_text() {
        engine::Text units;
        while (const char16_t unit = u16()) units += unit;
        return units;
    }
    void align() { bytes(-offset_ % 4); }

private:
    ByteView packet_;
    std::size_t offset_ = 0;
};

class Writer {
public:
    explicit Writer(engine::Bytes& out) : out_{out}, start_{out.size()} {}

    void bytes(ByteView view) { out_.insert(out_.end(), view.begin(), view.end()); }
    void fill(std::size_t count, std::uint8_t byte = 0) { out_.resize(out_.size() + count, byte); }
    void u8(std::size_t value) { out_.push_back(static_cast<std::uint8_t>(value)); }
    void u16(std::size_t value) {
        boost::endian::store_little_u16(grow(2), static_cast<std::uint16_t>(value));
    }
    void u32(std::size_t value) {
        boost::endian::store_little_u32(grow(4), static_cast<std::uint32_t>(value));
    }
    void u64(std::uint64_t value) { boost::endian::store_little_u64(grow(8), value); }
    void guid(const engine::Guid& value) { bytes(value.bytes); }
    void terminated_text(engine::TextView text) {
        bytes({reinterpret_cast<const std::uint8_t*>(text.data()), 2 * text.size()});
        u16(0);
    }
    void align() { fill(-offset() % 4); }
    [[nodiscard]] std::size_t offset() const noexcept { return out_.size() - start_; }
    /// Sets a field that has been written already.
    void patch_u32(std::size_t at, std::size_t value) {
        boost::endian::store_little_u32(&out_[start_ + at], static_cast<std::uint32_t>(value));
    }

private:
    std::uint8_t* grow(std::size_t count) {
        fill(count);
        return &out_[out_.size() - count];
    }

    engine::Bytes& out_;
    std::size_t start_;
};

/// [MS-MQMQ] 2.2.19.1.
struct BaseHeader {
    static constexpr std::size_t length = 16, size_offset = 8;
    static constexpr unsigned priority_mask = 0x7, internal = 0x8, has_session = 0x10, has_debug = 0x20,
                              trace = 0x100;

    unsigned flags = 0;
    std::size_t size = 0;
    std::uint32_t time_to_reach_queue = engine::infinite;

    static BaseHeader read(Reader& in);
    void write(Writer& out) const;
};

engine::Transmission read_user_message(Reader& in, const BaseHeader& base);

}  // namespace mqport::transfer
