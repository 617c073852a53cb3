// The one place that knows which kind of store is under test: MQPORT_TEST_STORE, by default memory.
// A new kind of store needs a case here and an entry in mqport_shared_stores (tests/CMakeLists.txt).
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <system_error>

namespace support {

/// An empty directory that goes, with its contents, when this does.
class TemporaryDirectory {
public:
    TemporaryDirectory() {
        std::string name = std::filesystem::temp_directory_path() / "mqport-test-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) throw std::system_error{errno, std::generic_category(), name};
        path_ = name;
    }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }

private:
    std::filesystem::path path_;
};

inline std::string kind_under_test(const char* by_default = "memory") {
    const char* setting = std::getenv("MQPORT_TEST_STORE");
    return setting != nullptr && *setting != '\0' ? setting : by_default;
}

inline std::string postgres_server() {
    const char* url = std::getenv("MQPORT_TEST_POSTGRES");
    return url != nullptr ? url : throw std::runtime_error{"Run this under tests/postgres/server.sh around"};
}

/// A store that nobody has used yet.
class FreshStore {
public:
    explicit FreshStore(const std::string& kind = kind_under_test()) {
        if (kind == "memory") {
            location_ = ":memory:";
        } else if (kind == "sqlite") {
            location_ = directory_.emplace().path() / "store";
        } else if (kind == "postgresql") {
            // The schema goes with the server.
            const std::string unique = std::to_string(std::random_device{}()) + std::to_string(getpid());
            location_ = postgres_server() + "&schema=test" + unique;
        } else {
            throw std::runtime_error{"MQPORT_TEST_STORE is memory, sqlite or postgresql, not " + kind};
        }
    }

    /// As in MQPORT_STORE.
    [[nodiscard]] const std::string& location() const noexcept { return location_; }

private:
    std::optional<TemporaryDirectory> directory_;
    std::string location_;
};

/// A fresh store that several connections or processes can use: of the kind under test, by default SQLite.
struct SharedStore : FreshStore {
    SharedStore() : FreshStore{kind_under_test("sqlite")} {}
};

}  // namespace support
