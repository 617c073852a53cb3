// The numbers by which callers know events, ports, open queues and the like. Not exported.
#pragma once

#include <wtypes.h>

#include <cstdint>
#include <memory>
#include <set>
#include <typeinfo>

namespace mqport {

class CompletionPort;

/// Where a file's overlapped operations are reported.
struct PortBinding {
    std::shared_ptr<CompletionPort> port;
    ULONG_PTR key = 0;
};

/// Safe across threads. Numbers are multiples of 4 below 2^31, as on Windows, so they mean the same signed
/// or unsigned and are never NULL or INVALID_HANDLE_VALUE. One is reused only after all the others have
/// been. A forked child knows none of its parent's numbers.
class MQPORT_HIDDEN HandleTable {
public:
    /// The process's table. It is never destroyed, since clients close handles during exit.
    static HandleTable& instance() noexcept;

    template <class T>
    std::int32_t add(std::shared_ptr<T> object) {
        return add_entry({.object = std::move(object), .type = &typeid(T)});
    }
    /// For an object that does overlapped operations, and so can be bound to a completion port.
    template <class T>
    std::int32_t add_file(std::shared_ptr<T> object) {
        return add_entry({.object = std::move(object), .type = &typeid(T), .is_file = true});
    }
    /// For an object whose number is freed along with its parent's. Returns 0 if that is unknown.
    template <class T>
    std::int32_t add_child(std::int64_t parent, std::shared_ptr<T> object) {
        return add_entry({.object = std::move(object), .type = &typeid(T), .parent = parent});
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

    /// Returns ERROR_SUCCESS; ERROR_INVALID_HANDLE unless `file` is one; ERROR_INVALID_PARAMETER if it is
    /// bound already.
    DWORD bind(std::int64_t file, const PortBinding& binding) noexcept;
    [[nodiscard]] PortBinding binding_of(std::int64_t file) noexcept;

private:
    struct Entry {
        std::shared_ptr<void> object;
        const std::type_info* type = nullptr;
        bool is_file = false;
        PortBinding binding = {};
        std::int64_t parent = 0;
        std::set<std::int64_t> children = {};
    };
    enum class Then : bool { keep, erase };

    struct Entries;
    struct State;

    explicit constexpr HandleTable(State& state) : state_{state} {}
    std::int32_t add_entry(const Entry& entry);
    std::shared_ptr<void> look_up(std::int64_t number, const std::type_info& type, Then then) noexcept;

    State& state_;
};

inline std::int64_t number_of(HANDLE handle) noexcept { return reinterpret_cast<std::intptr_t>(handle); }
inline HANDLE handle_of(std::int32_t number) noexcept {
    return reinterpret_cast<HANDLE>(std::intptr_t{number});
}

}  // namespace mqport
