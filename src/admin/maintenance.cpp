// Backing up, restoring and checking the process's store. None of it starts the process's engine.
#include "store/maintenance.hpp"

#include "calls.hpp"
#include "engine/maintenance.hpp"
#include "store/open.hpp"

namespace mqport::admin {
namespace {

std::string quoted_place(const std::string& place) { return engine::quote(engine::from_utf8(place)); }

/// `advise` says what to do instead on PostgreSQL, given how its tools name the store.
std::filesystem::path require_directory(std::string (*advise)(const store::PostgresNames&)) {
    const std::string location = store::default_location();
    if (const auto directory = store::directory_of(location)) return *directory;
    const auto names = store::postgres_names_of(location);
    throw engine::Error{engine::Errc::unsupported_operation,
                        names ? advise(*names)
                              : "The store is :memory:, which ends with each program, so it cannot be backed "
                                "up or restored. Name a directory with --store or MQPORT_STORE."};
}

std::string advise_pg_dump(const store::PostgresNames& names) {
    return "PostgreSQL has its own tool for backups. Run: pg_dump --dbname='" + names.url +
           "' --schema=" + names.schema + " --clean --if-exists --file=mqport.sql";
}

std::string advise_psql(const store::PostgresNames& names) {
    return "PostgreSQL has its own tool for restoring what pg_dump wrote. Stop the store's programs, then "
           "run: psql --dbname='" +
           names.url + "' --single-transaction --set=ON_ERROR_STOP=1 --file=mqport.sql";
}

/// Empty if the store is gone, or cannot be read.
std::optional<engine::UsedIds> ids_used_in(const std::filesystem::path& directory) {
    try {
        if (store::would_create(directory)) return std::nullopt;
        return engine::used_ids(*store::open(directory));
    } catch (const engine::Error&) {
        return std::nullopt;
    }
}

}  // namespace

void back_up(const std::string& backup, const CopyProgress& progress) {
    raising_com_error([&] { store::back_up(require_directory(advise_pg_dump), backup, progress); });
}

bool restore(const std::string& backup, const CopyProgress& progress) {
    return raising_com_error([&] {
        const std::filesystem::path directory = require_directory(advise_psql);
        bool knew_ids = false;
        const auto move_ids = [&](const std::filesystem::path& copy) {
            try {
                knew_ids = engine::move_ids_past(*store::open(copy), ids_used_in(directory));
            } catch (const engine::Error& error) {
                throw engine::Error{error.code(), "The backup " + quoted_place(backup) +
                                                      " was not restored. In its copy: " + error.what()};
            }
        };
        store::restore(directory, backup, move_ids, progress);
        return knew_ids;
    });
}

engine::Findings check_store(const std::function<void(std::uint64_t)>& progress) {
    return raising_com_error([&] {
        const std::string location = store::default_location();
        if (store::would_create(location)) {
            throw engine::Error{engine::Errc::service_not_available,
                                "There is no store " + quoted_place(location) + ". Check the name."};
        }
        if (const auto directory = store::directory_of(location)) {
            engine::Findings findings{store::check_structure(*directory)};
            if (!findings.problems.empty()) return findings;
        }
        return engine::check_records(*store::open(location), progress);
    });
}

}  // namespace mqport::admin
