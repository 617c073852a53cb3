#include "sqlite/flusher.hpp"

namespace mqport::store::sqlite {
namespace {

void check_file_call(int result) {
    if (result != SQLITE_OK) throw SqliteError{result, sqlite3_errstr(result)};
}

}  // namespace

LogFile::LogFile(const Database& database) {
    sqlite3_vfs* vfs = nullptr;
    database.check(sqlite3_file_control(database.get(), "main", SQLITE_FCNTL_VFS_POINTER, &vfs));
    storage_.resize(vfs->szOsFile / sizeof(std::max_align_t) + 1);
    // xOpen takes only a name that SQLite made, and keeps it. This copy outlives the connection.
    const char* main = sqlite3_db_filename(database.get(), "main");
    name_ =
        sqlite3_create_filename(main, sqlite3_filename_journal(main), sqlite3_filename_wal(main), 0, nullptr);
    if (name_ == nullptr) throw std::bad_alloc{};
    const int result = vfs->xOpen(vfs, sqlite3_filename_wal(name_), file(),
                                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_WAL, nullptr);
    if (result != SQLITE_OK) close();
    check_file_call(result);
}

LogFile::~LogFile() { close(); }

void LogFile::close() noexcept {
    if (file()->pMethods != nullptr) file()->pMethods->xClose(file());
    // Its parameter is not const before SQLite 3.40.
    sqlite3_free_filename(const_cast<char*>(name_));
}

bool LogFile::flush() noexcept {
    return file()->pMethods->xSync(file(), SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY) == SQLITE_OK;
}

void LogFile::rewrite() {
    // The largest page, which is the most that a VFS is ever asked to write.
    constexpr sqlite3_int64 piece = 65536;
    const sqlite3_io_methods& methods = *file()->pMethods;
    std::vector<char> bytes(piece);
    sqlite3_int64 size = 0;
    check_file_call(methods.xFileSize(file(), &size));
    for (sqlite3_int64 offset = 0; offset < size; offset += piece) {
        const auto count = static_cast<int>(std::min(piece, size - offset));
        check_file_call(methods.xRead(file(), bytes.data(), count, offset));
        check_file_call(methods.xWrite(file(), bytes.data(), count, offset));
    }
}

void Flusher::close_log() noexcept {
    std::unique_lock lock{mutex_};
    flushed_.wait(lock, [this] { return covered_ == entered_; });
    log_.reset();
}

Flusher::Ticket Flusher::enter(std::shared_ptr<LogFile> log, std::uint32_t failed_flushes) noexcept {
    const std::lock_guard lock{mutex_};
    log_ = std::move(log);
    return {++entered_, failed_flushes};
}

bool Flusher::wait(const Ticket& ticket, SharedState& shared) noexcept {
    std::unique_lock lock{mutex_};
    flushed_.wait(lock, [&] { return covered_ >= ticket.number || !is_flushing_; });
    if (covered_ < ticket.number) {
        is_flushing_ = true;
        const std::uint64_t covering = entered_;
        const std::shared_ptr<LogFile> log = log_;
        lock.unlock();
        if (!log->flush()) ++shared.failed_flushes;
        lock.lock();
        covered_ = covering;
        is_flushing_ = false;
        flushed_.notify_all();
    }
    // Recovery stops at the first hole in the log, so an earlier unit's failure voids this one's flush too.
    return shared.failed_flushes == ticket.failed_flushes;
}

}  // namespace mqport::store::sqlite
