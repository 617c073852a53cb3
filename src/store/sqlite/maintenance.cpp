#include "store/maintenance.hpp"

#include <fstream>
#include <ranges>

#include "platform/file.hpp"
#include "platform/files.hpp"
#include "sqlite/connection.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/sqlite_store.hpp"

namespace mqport::store::sqlite {
namespace {

namespace fs = std::filesystem;

/// The files that hold a store's contents. The database is first.
constexpr std::array content_names{database_name, wal_name, log_name};

/// Runs `work`, and has its errors name `directory`.
template <class Work>
auto about(const fs::path& directory, const Work& work) {
    try {
        return work();
    } catch (...) {
        rethrow_about(directory);
    }
}

/// Whatever an earlier attempt left there goes first.
class ScratchDirectory {
public:
    explicit ScratchDirectory(fs::path path) : path_{std::move(path)} {
        fs::remove_all(path_);
        platform::make_private_directories(path_);
    }
    ScratchDirectory(const ScratchDirectory&) = delete;
    ScratchDirectory& operator=(const ScratchDirectory&) = delete;
    ~ScratchDirectory() {
        std::error_code left_for_next_time;
        fs::remove_all(path_, left_for_next_time);
    }

    [[nodiscard]] const fs::path& path() const noexcept { return path_; }
    /// Makes an empty file there, with the owner and permissions that it should have in the folder above.
    [[nodiscard]] fs::path make_file(const char* name) const {
        fs::rename(provide_file(path_.parent_path(), "store.new"), path_ / name);
        return path_ / name;
    }

private:
    fs::path path_;
};

void require_store_in(const fs::path& directory) {
    if (!holds_store(directory)) throw Refusal{"there is none there. Name a directory that has a store.db"};
}

void move_durably(const fs::path& file, const fs::path& directory) {
    fs::rename(file, directory / file.filename());
    platform::flush_directory(directory);
    platform::flush_directory(file.parent_path());
}

void copy_pages(Database& source, Database& target, const CopyProgress& progress) {
    constexpr int pages_per_step = 1024;
    const std::uint64_t page_size = source.number_from("PRAGMA page_size");
    const std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)> copying{
        sqlite3_backup_init(target.get(), "main", source.get(), "main"), &sqlite3_backup_finish};
    if (!copying) target.check(sqlite3_extended_errcode(target.get()));
    for (int result = SQLITE_OK; result != SQLITE_DONE;) {
        result = sqlite3_backup_step(copying.get(), pages_per_step);
        if (result != SQLITE_OK && result != SQLITE_DONE) throw SqliteError{result, sqlite3_errstr(result)};
        const std::uint64_t pages = sqlite3_backup_pagecount(copying.get());
        if (progress)
            progress((pages - sqlite3_backup_remaining(copying.get())) * page_size, pages * page_size);
    }
}

void write_backup(Database& snapshot, const fs::path& backup, const CopyProgress& progress) {
    if (holds_store(backup)) throw Refusal{"it exists, and a backup would replace it. Name a new directory"};
    platform::make_private_directories(backup);
    const ScratchDirectory scratch{backup / "store.unfinished"};
    const fs::path file = scratch.make_file(database_name);
    {
        Database copy{file};
        copy_pages(snapshot, copy, progress);
        // A database that expects no WAL is refused if it is ever put beside a store's logs.
        copy.execute("PRAGMA journal_mode = DELETE");
    }
    platform::File{file}.flush();
    move_durably(file, backup);
}

/// Keeps programs from opening a store, and throws if any has it open.
class SoleUse {
public:
    explicit SoleUse(const fs::path& directory) : lock_file_{directory} {
        lock_file_.lock(opening_lock);
        if (lock_file_.is_in_use()) throw Refusal{"programs are using it. Stop them, then try again"};
    }

private:
    LockFile lock_file_;
};

void copy_files(const fs::path& backup, const ScratchDirectory& scratch, const CopyProgress& progress) {
    std::uint64_t total = 0, done = 0;
    for (const char* name : content_names)
        total += has_content(backup / name) ? fs::file_size(backup / name) : 0;
    std::string piece(1 << 20, '\0');
    for (const char* name : content_names) {
        if (!has_content(backup / name)) continue;
        std::ifstream source{backup / name, std::ios::binary};
        const platform::File target{scratch.make_file(name)};
        for (std::uint64_t offset = 0; !source.eof(); offset += source.gcount()) {
            if (!source.read(piece.data(), std::ssize(piece)) && !source.eof())
                throw fs::filesystem_error{"cannot read", backup / name, {errno, std::generic_category()}};
            target.write(offset, std::string_view{piece}.substr(0, source.gcount()));
            done += source.gcount();
            if (progress) progress(done, total);
        }
        target.flush();
    }
}

// The database leaves first and the new one comes last. In between the store has none, and so cannot be
// opened: see require_database_if_any_store().
void replace_store(const fs::path& directory, const fs::path& new_database) {
    const fs::path replaced = directory / replaced_name;
    // Beside a database, it is left from a restore that succeeded, or had moved nothing.
    if (has_content(directory / database_name)) fs::remove_all(replaced);
    platform::make_private_directories(replaced);
    std::vector<const char*> moved;
    try {
        for (const char* name : {database_name, wal_name, wal_index_name, log_name, "store.db-journal"}) {
            if (!has_content(directory / name)) continue;
            moved.push_back(name);
            move_durably(directory / name, replaced);
        }
        move_durably(new_database, directory);
    } catch (...) {
        if (!fs::exists(new_database)) fs::remove(directory / database_name);
        for (const auto& name : moved | std::views::reverse) {
            if (fs::exists(replaced / name)) move_durably(replaced / name, directory);
        }
        throw;
    }
    std::error_code left_for_next_time;
    fs::remove_all(replaced, left_for_next_time);
}

std::vector<std::string> find_damage(const fs::path& directory) {
    std::vector<std::string> problems;
    try {
        // The database first, so that nothing is folded into a damaged one.
        prepare_directory(directory);
        {
            Database database{provide_database(directory)};
            Statement check{database, "PRAGMA integrity_check"};
            for (bool has_row = check.run(); has_row; has_row = check.step()) {
                if (check.bytes(0) != "ok") problems.emplace_back(check.bytes(0));
            }
        }
        // Folding verifies each record of the tail.
        if (problems.empty()) fold_sqlite_store(directory);
    } catch (const std::exception& error) {
        if (!is_damage(error)) throw;
        problems.emplace_back(error.what());
    }
    return problems;
}

}  // namespace
}  // namespace mqport::store::sqlite

void mqport::store::back_up(const std::filesystem::path& directory, const std::filesystem::path& backup,
                            const CopyProgress& progress) {
    using namespace sqlite;
    about(directory, [&] {
        require_store_in(directory);
        // While this is open, nothing can restore the store.
        const auto in_use = open_sqlite_store(directory, {.has_fold_thread = false});
        fold_sqlite_store(directory);
        Database snapshot{fs::absolute(directory) / database_name};
        snapshot.execute("BEGIN; SELECT count(*) FROM sqlite_master");
        about(backup, [&] { write_backup(snapshot, fs::absolute(backup), progress); });
    });
}

void mqport::store::restore(const std::filesystem::path& directory, const std::filesystem::path& backup,
                            const std::function<void(const std::filesystem::path&)>& adjust,
                            const CopyProgress& progress) {
    using namespace sqlite;
    about(backup, [&] { require_store_in(backup); });
    about(directory, [&] {
        const fs::path place = fs::absolute(directory);
        platform::make_private_directories(place);
        if (fs::equivalent(place, backup)) throw Refusal{"it is the backup itself. Name another directory"};
        provide_file(place, lock_name);
        LockFile among_restores{place};
        among_restores.lock(LockFile::restoring_lock);
        // To refuse before the long part. It cannot be held yet, since `adjust` may open the store.
        std::optional<SoleUse> of_store{place};
        of_store.reset();

        const ScratchDirectory scratch{place / "store.unfinished"};
        std::optional<SoleUse> of_backup;
        // A backup that cannot be written is not in use.
        if (fs::exists(backup / lock_name) && platform::may_write_in(backup))
            about(backup, [&] { of_backup.emplace(backup); });
        copy_files(backup, scratch, progress);
        about(backup, [&] {
            if (const auto problems = find_damage(scratch.path()); !problems.empty())
                throw Damage{problems[0]};
        });
        if (adjust) adjust(scratch.path());
        fold_sqlite_store(scratch.path());
        if (has_content(scratch.path() / wal_name)) throw Refusal{"its new copy is still in use. Try again"};

        of_store.emplace(place);
        replace_store(place, scratch.path() / database_name);
    });
}

std::vector<std::string> mqport::store::check_structure(const std::filesystem::path& directory) {
    using namespace sqlite;
    return about(directory, [&] {
        require_store_in(directory);
        return find_damage(fs::absolute(directory));
    });
}
