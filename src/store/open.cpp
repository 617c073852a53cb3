#include "store/open.hpp"

#include <fmt/format.h>

#include "engine/passwords.hpp"
#include "memory_store.hpp"
#include "platform/files.hpp"
#include "postgres/postgres_store.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/sqlite_store.hpp"

namespace mqport::store {
namespace {

/// A value from an environment file may end in a carriage return.
std::string_view without_blanks(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return without_blanks(value != nullptr ? value : "");
}

[[noreturn]] void refuse_location(std::string_view location, std::string_view problem) {
    throw engine::Error{engine::Errc::service_not_available,
                        fmt::format("The store {} {}. Name a directory, a postgresql:// URL or :memory:.",
                                    engine::quote(engine::from_utf8(location)), problem)};
}

enum class StoreKind { memory, postgres, directory };

StoreKind kind_at(std::string_view place) {
    if (engine::fold_case(engine::from_utf8(place)) == u":MEMORY:") return StoreKind::memory;
    if (place.empty()) refuse_location(place, "has no name");
    if (place.starts_with("~/")) refuse_location(place, "starts with ~, which only a shell expands");
    if (const std::size_t end = place.find("://"); end != std::string_view::npos) {
        const engine::Text scheme = engine::fold_case(engine::from_utf8(place.substr(0, end)));
        if (scheme == u"POSTGRESQL" || scheme == u"POSTGRES") return StoreKind::postgres;
        refuse_location(place.substr(0, end + 3), "is a kind of URL that is not supported");
    }
    // A password must not become a directory's name.
    std::error_code unknown;
    if (engine::find_password(place) && !std::filesystem::is_directory(place, unknown))
        refuse_location(place, "looks like a connection string or a mistyped URL");
    return StoreKind::directory;
}

}  // namespace

std::unique_ptr<engine::Store> open(const std::string& location) {
    const std::string_view place = without_blanks(location);
    const StoreKind kind = kind_at(place);
    if (kind == StoreKind::memory) return make_memory_store();
    return kind == StoreKind::postgres ? open_postgres_store(place) : open_sqlite_store(place);
}

bool would_create(const std::string& location) {
    const std::string_view place = without_blanks(location);
    const StoreKind kind = kind_at(place);
    if (kind == StoreKind::memory) return false;
    return kind == StoreKind::postgres ? would_create_postgres_store(place)
                                       : would_create_sqlite_store(place);
}

bool is_on_network_file_system(const std::string& location) {
    const std::string_view place = without_blanks(location);
    return kind_at(place) == StoreKind::directory && platform::is_on_network_file_system(place);
}

std::optional<std::filesystem::path> directory_of(const std::string& location) {
    const std::string_view place = without_blanks(location);
    if (kind_at(place) != StoreKind::directory) return std::nullopt;
    return place;
}

std::optional<std::uint64_t> size_in_bytes(const std::string& location) {
    const std::string_view place = without_blanks(location);
    const StoreKind kind = kind_at(place);
    if (kind == StoreKind::memory) return std::nullopt;
    if (kind == StoreKind::postgres) return size_of_postgres_store(place);
    std::uint64_t bytes = 0;
    for (const char* name : {sqlite::database_name, sqlite::wal_name, sqlite::wal_index_name,
                             sqlite::log_name, sqlite::lock_name, sqlite::reserve_name}) {
        std::error_code absent;
        const std::uint64_t size = std::filesystem::file_size(std::filesystem::path{place} / name, absent);
        if (!absent) bytes += size;
    }
    return bytes;
}

std::optional<PostgresNames> postgres_names_of(const std::string& location) {
    const std::string_view place = without_blanks(location);
    if (kind_at(place) != StoreKind::postgres) return std::nullopt;
    return names_for_postgres_tools(place);
}

std::string default_location() {
    if (const auto chosen = variable("MQPORT_STORE"); !chosen.empty()) return std::string{chosen};
    // The XDG Base Directory Specification says to ignore a relative path.
    if (const std::filesystem::path data = variable("XDG_DATA_HOME"); data.is_absolute())
        return data / "mqport";
    const std::filesystem::path home = platform::home_directory();
    if (home.empty()) {
        throw engine::Error{engine::Errc::service_not_available,
                            "This account has no home directory for the default store. Set MQPORT_STORE."};
    }
    return home / ".local/share/mqport";
}

}  // namespace mqport::store
