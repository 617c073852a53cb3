// The numbers by which callers know open queues, cursors and the like.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <typeinfo>

namespace mqport::interop {

/// Safe across threads. Numbers run from 1 to 2^31 - 1, so they mean the same signed or unsigned and are
/// never NULL or INVALID_HANDLE_VALUE. One is reused only after all the others have been. A forked child
/// knows none of its parent's numbers.
class HandleTable {
public:
    /// The process's table. It is never destroyed, since clients close queues during exit.
    static HandleTable& instance() noexcept;

    template <class T>
    std::int32_t add(std::shared_ptr<T> object) {
        return add_entry({std::move(object), &typeid(T)});
    }
    /// Null if the number is unknown, or stands for another type.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> find(std::int64_t number) noexcept {
        return std::static_pointer_cast<T>(look_up(number, typeid(T), Then::keep));
    }
    /// Like find, and frees the number.
    template <class T>
    std::shared_ptr<T> remove(std::int64_t number) noexcept {
        return std::static_pointer_cast<T>(look_up(number, typeid(T), Then::erase));
    }

private:
    struct Entry {
        std::shared_ptr<void> object;
        const std::type_info* type = nullptr;
    };
    enum class Then : bool { keep, erase };

    struct Entries;

    constexpr HandleTable() = default;
    /// Null until this process adds its first entry.
    [[nodiscard]] Entries* existing_entries() const noexcept;
    Entries& entries();
    std::int32_t add_entry(const Entry& entry);
    std::shared_ptr<void> look_up(std::int64_t number, const std::type_info& type, Then then) noexcept;

    std::atomic<Entries*> latest_ = nullptr;
    std::atomic<std::int32_t> last_number_ = 0;
};

}  // namespace mqport::interop
