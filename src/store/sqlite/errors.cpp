#include "sqlite/errors.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "engine/store.hpp"

namespace mqport::store::sqlite {

bool is_lack_of_room(const std::exception& error) noexcept {
    if (const auto* system = dynamic_cast<const std::system_error*>(&error))
        return system->code() == std::errc::no_space_on_device || system->code().value() == EDQUOT;
    const auto* own = dynamic_cast<const SqliteError*>(&error);
    return own != nullptr && (own->code == SQLITE_FULL || own->code == SQLITE_IOERR_SHMSIZE);
}

bool is_damage(const std::exception& error) noexcept {
    const auto* own = dynamic_cast<const SqliteError*>(&error);
    if (own == nullptr) return dynamic_cast<const Damage*>(&error) != nullptr;
    const int primary = own->code & 0xFF;
    return primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB || primary == SQLITE_ERROR;
}

bool is_failed_flush(const SqliteError& error) noexcept {
    return error.code == SQLITE_IOERR_FSYNC || error.code == SQLITE_IOERR_DIR_FSYNC;
}

void rethrow_about(const std::filesystem::path& directory) {
    using engine::Errc;
    const auto about = [&](std::string_view problem, const std::exception& cause, std::string_view remedy) {
        return fmt::format("The store {} {}: {}{}.", engine::quote(engine::from_utf8(directory.string())),
                           problem, cause.what(), remedy);
    };
    const auto of_disk = [&](const std::exception& error) -> engine::Error {
        if (is_lack_of_room(error)) {
            return {Errc::insufficient_resources,
                    about("has no room", error, ". Free some space, then try again")};
        }
        if (is_damage(error))
            return {Errc::message_storage_failed, about("is damaged", error, ". Restore a backup")};
        return {Errc::message_storage_failed, about("failed", error, ". Check the disk, then try again")};
    };
    try {
        throw;
    } catch (const Refusal& refusal) {
        throw engine::Error{Errc::service_not_available, about("cannot be used", refusal, "")};
    } catch (const Doubt& doubt) {
        throw engine::UnknownOutcome{
            about("could not be flushed to disk, so the outcome of this call is unknown", doubt,
                  ". Check the disk, and the queue, before repeating it")};
    } catch (const std::system_error& error) {
        if (is_lack_of_room(error) || error.code() == std::errc::io_error) throw of_disk(error);
        throw engine::Error{Errc::service_not_available,
                            about("cannot be used", error, ". Correct that, or name another directory")};
    } catch (const SqliteError& error) {
        throw of_disk(error);
    } catch (const Damage& error) {
        throw of_disk(error);
    }
}

}  // namespace mqport::store::sqlite
