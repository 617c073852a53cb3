// An ordered set of byte strings, each with a payload, in a fixed block of memory that processes map at
// different addresses. Links are offsets, and the layout depends on no library's version.
//
// Memory is handed out in order and comes back only by clear() or undo(), so a node stays readable, with its
// links, after it has been removed. Every change can be undone, back to the last keep(). It has no lock, and
// a process that dies while changing it leaves it fit only for clear().
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "sqlite/log_record.hpp"
#include "sqlite/raw_bytes.hpp"

namespace mqport::store::sqlite {

template <class Payload>
class SkipList {
    static constexpr std::size_t max_height = 8;

public:
    using Offset = std::uint32_t;

    /// Its links follow it, and then its key.
    struct Node {
        Payload payload;
        std::uint16_t key_size;
        std::uint8_t height;

        [[nodiscard]] const Offset* links() const noexcept {
            return reinterpret_cast<const Offset*>(this + 1);
        }
        [[nodiscard]] std::string_view key() const noexcept {
            return {reinterpret_cast<const char*>(links() + height), key_size};
        }
    };
    static constexpr std::size_t max_node_size =
        sizeof(Node) + max_height * sizeof(Offset) + max_key_size + alignof(Node);

    explicit SkipList(std::span<char> memory) : memory_{memory} {}

    /// Leaves the head alone: a node with an empty key and a default payload.
    void clear() {
        *reinterpret_cast<Offset*>(memory_.data()) = head_offset;
        keep();
        make_node({}, {}, max_height);
        keep();
    }
    [[nodiscard]] std::size_t capacity() const noexcept { return memory_.size(); }
    [[nodiscard]] const Offset& used() const noexcept { return *reinterpret_cast<Offset*>(memory_.data()); }

    [[nodiscard]] const Node& last_before(std::string_view key) const noexcept { return *path_to(key)[0]; }
    [[nodiscard]] const Node& last_until(std::string_view key) const noexcept {
        const Node& before = last_before(key);
        const Node* after = next(before);
        return after != nullptr && after->key() == key ? *after : before;
    }
    [[nodiscard]] const Node* next(const Node& node) const noexcept { return node_at(node.links()[0]); }

    /// The key must be new, and there must be room.
    const Node& insert(std::string_view key, const Payload& payload) {
        // A quarter of the nodes at each level reach the next. The same keys always take the same room.
        const std::size_t height =
            std::min<std::size_t>(1 + std::countr_zero(checksum_of(key)) / 2, max_height);
        const Path path = path_to(key);
        const Offset offset = make_node(key, payload, height);
        for (std::size_t level = 0; level < height; ++level) {
            set(node_at(offset)->links()[level], path[level]->links()[level]);
            set(path[level]->links()[level], offset);
        }
        return *node_at(offset);
    }
    void remove(const Node& node) {
        const Path path = path_to(node.key());
        for (std::size_t level = 0; level < node.height; ++level)
            set(path[level]->links()[level], node.links()[level]);
    }

    /// Room for the caller's own bytes, which there must be.
    Offset allocate(std::size_t size) {
        const Offset offset = used();
        set(used(), static_cast<Offset>(offset + (size + alignof(Node) - 1) / alignof(Node) * alignof(Node)));
        return offset;
    }
    [[nodiscard]] const char* at(Offset offset) const noexcept { return memory_.data() + offset; }

    // The only ways to change the memory. What is handed out is const so that nothing escapes undo().
    void overwrite(const char* target, std::string_view bytes) {
        const auto offset = static_cast<Offset>(target - memory_.data());
        if (saved_.empty()) fresh_from_ = used();
        if (offset < fresh_from_) {
            old_bytes_.append(target, bytes.size());
            saved_.push_back({offset, old_bytes_.size() - bytes.size(), bytes.size()});
        }
        bytes.copy(memory_.data() + offset, bytes.size());
    }
    template <class T>
    void set(const T& target, const T& value) {
        overwrite(reinterpret_cast<const char*>(&target),
                  {reinterpret_cast<const char*>(&value), sizeof value});
    }

    void keep() noexcept {
        saved_.clear();
        old_bytes_.clear();
    }
    void undo() noexcept {
        for (auto each = saved_.rbegin(); each != saved_.rend(); ++each)
            std::memcpy(memory_.data() + each->offset, old_bytes_.data() + each->start, each->size);
        keep();
    }

private:
    /// At each level, the last node before a key.
    using Path = std::array<const Node*, max_height>;
    /// What was at `offset` is at `start` in old_bytes_.
    struct Saved {
        Offset offset;
        std::size_t start;
        std::size_t size;
    };
    /// The count of bytes used comes first, so no node is at 0.
    static constexpr Offset head_offset = 8;
    static_assert(alignof(Node) <= head_offset && alignof(Node) >= alignof(Offset));

    [[nodiscard]] const Node* node_at(Offset offset) const noexcept {
        return offset == 0 ? nullptr : reinterpret_cast<const Node*>(at(offset));
    }

    /// The same as <, without a call for the keys that differ early, which is nearly all.
    static bool is_before(std::string_view one, std::string_view other) noexcept {
        constexpr std::size_t word = sizeof(std::uint64_t);
        std::size_t same = 0;
        for (; same + word <= std::min(one.size(), other.size()); same += word) {
            const auto ones = from_raw_bytes<boost::endian::big_uint64_t>(one.substr(same)).value();
            const auto others = from_raw_bytes<boost::endian::big_uint64_t>(other.substr(same)).value();
            if (ones != others) return ones < others;
        }
        return one.substr(same) < other.substr(same);
    }

    [[nodiscard]] Path path_to(std::string_view key) const noexcept {
        Path path{};
        const auto* node = reinterpret_cast<const Node*>(at(head_offset));
        for (std::size_t level = max_height; level-- > 0; path[level] = node) {
            for (const Node* after = nullptr;
                 (after = node_at(node->links()[level])) && is_before(after->key(), key);)
                node = after;
        }
        return path;
    }

    Offset make_node(std::string_view key, const Payload& payload, std::size_t height) {
        const Offset offset = allocate(sizeof(Node) + height * sizeof(Offset) + key.size());
        auto* node = new (memory_.data() + offset)
            Node{payload, static_cast<std::uint16_t>(key.size()), static_cast<std::uint8_t>(height)};
        auto* links = reinterpret_cast<Offset*>(node + 1);
        std::fill_n(links, height, 0);
        std::ranges::copy(key, reinterpret_cast<char*>(links + height));
        return offset;
    }

    std::span<char> memory_;
    std::vector<Saved> saved_;
    std::string old_bytes_;
    /// What has been allocated since the last keep() needs no saving.
    Offset fresh_from_ = 0;
};

}  // namespace mqport::store::sqlite
