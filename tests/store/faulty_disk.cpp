#include "faulty_disk.hpp"

#include <sys/stat.h>
#include <unistd.h>

extern "C" {
ssize_t __real_pread(int descriptor, void* bytes, size_t count, off_t offset);
ssize_t __real_pwrite(int descriptor, const void* bytes, size_t count, off_t offset);
int __real_fdatasync(int descriptor);
int __real_fsync(int descriptor);
int __real_posix_fallocate(int descriptor, off_t offset, off_t count);
}

namespace store_tests {
namespace {

FaultyDisk* present_disk = nullptr;

constexpr std::array lasting_names{"store.db", "store.db-wal", "store.db-journal", "store.db-log"};

}  // namespace

void FaultyDisk::Write::apply_to(std::string& file) const {
    if (bytes.empty() || file.size() < offset) file.resize(offset);
    file.replace(offset, bytes.size(), bytes);
}

std::uintmax_t FaultyDisk::used() const {
    std::uintmax_t total = 0;
    for (const auto& file : fs::directory_iterator{directory_}) total += file.file_size();
    return total;
}

bool FaultyDisk::refuses_write(std::uintmax_t length, std::uintmax_t end) const {
    if (end <= length) return fails(Io::write);
    return fails(Io::extend) || (capacity != UINTMAX_MAX && used() + (end - length) > capacity);
}

bool FaultyDisk::flush(Contents& contents, FunctionRef<void(const Write&)> write_to_cache) const {
    const bool has_failed = fails(Io::flush);
    for (const Write& write : std::exchange(contents.unflushed, {})) {
        // A change of length is the file system's own record, which it keeps.
        if (!has_failed || write.bytes.empty()) {
            write.apply_to(contents.flushed);
        } else if (evicts) {
            Write old{write.offset, contents.flushed.substr(std::min(write.offset, contents.flushed.size()),
                                                            write.bytes.size())};
            old.bytes.resize(write.bytes.size());
            write_to_cache(old);
        }
    }
    return !has_failed;
}

struct FaultyDisk::Diverted {
    explicit Diverted(int number) : descriptor{number} {
        if (present_disk == nullptr) return;
        const fs::path file = fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor));
        if (file.filename() != "store.db-log" && file.filename() != "store.reserve") return;
        lock = std::unique_lock{present_disk->mutex_};
        length = fs::file_size(file);
        contents = file.filename() == "store.db-log" ? &present_disk->files_[file.filename()] : &unkept;
    }
    static int fail(int code) {
        errno = code;
        return -1;
    }

    ssize_t read(void* bytes, size_t count, off_t offset) const {
        return lock && present_disk->fails(Io::read) ? fail(EIO)
                                                     : __real_pread(descriptor, bytes, count, offset);
    }
    ssize_t write(const void* bytes, size_t count, off_t offset) const {
        const bool has_failed = lock && present_disk->refuses_write(length, offset + count);
        // A write that fails may have done part of its work.
        const size_t done = has_failed ? count / 2 : count;
        if (lock && done > 0)
            contents->unflushed.push_back(
                {static_cast<size_t>(offset), {static_cast<const char*>(bytes), done}});
        const ssize_t result = __real_pwrite(descriptor, bytes, done, offset);
        return has_failed ? fail(EIO) : result;
    }
    [[nodiscard]] int flush() const {
        if (!lock) return __real_fdatasync(descriptor);
        const auto evict = [&](const Write& old) {
            __real_pwrite(descriptor, old.bytes.data(), old.bytes.size(), static_cast<off_t>(old.offset));
        };
        return present_disk->flush(*contents, evict) ? 0 : fail(EIO);
    }
    [[nodiscard]] int allocate(off_t offset, off_t count) const {
        if (const auto end = static_cast<size_t>(offset + count); lock && end > length) {
            if (present_disk->refuses_write(length, end)) return ENOSPC;
            contents->unflushed.push_back({end, {}});
        }
        return __real_posix_fallocate(descriptor, offset, count);
    }

    int descriptor;
    /// Held if the file is on the faulty disk.
    std::unique_lock<std::mutex> lock;
    std::uintmax_t length = 0;
    Contents* contents = nullptr;
    Contents unkept;
};

/// It lies after the real VFS's file, whose methods it replaces, so that the others need no forwarding.
struct FaultyDisk::File {
    sqlite3_io_methods methods;
    const sqlite3_io_methods* real;
    Contents* contents;

    static File& of(sqlite3_file* file) {
        return *reinterpret_cast<File*>(reinterpret_cast<char*>(file) + present_disk->real_->szOsFile);
    }
    static int attempt(Io io, int failure, FunctionRef<int()> operation) {
        const std::lock_guard lock{present_disk->mutex_};
        return present_disk->fails(io) ? failure : operation();
    }

    static int read(sqlite3_file* file, void* bytes, int count, sqlite3_int64 offset) {
        return attempt(Io::read, SQLITE_IOERR_READ,
                       [&] { return of(file).real->xRead(file, bytes, count, offset); });
    }
    static int size(sqlite3_file* file, sqlite3_int64* bytes) {
        return attempt(Io::size, SQLITE_IOERR_FSTAT, [&] { return of(file).real->xFileSize(file, bytes); });
    }
    static int map(sqlite3_file* file, int region, int bytes, int extend, void volatile** memory) {
        return attempt(Io::map, SQLITE_IOERR_SHMMAP,
                       [&] { return of(file).real->xShmMap(file, region, bytes, extend, memory); });
    }

    static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
        sqlite3_int64 length = 0;
        of(file).real->xFileSize(file, &length);
        const std::lock_guard lock{present_disk->mutex_};
        if (present_disk->refuses_write(length, offset + count))
            return offset + count > length ? SQLITE_FULL : SQLITE_IOERR_WRITE;
        of(file).contents->unflushed.push_back(
            {static_cast<std::size_t>(offset), std::string(static_cast<const char*>(bytes), count)});
        return of(file).real->xWrite(file, bytes, count, offset);
    }

    static int truncate(sqlite3_file* file, sqlite3_int64 length) {
        return attempt(Io::truncate, SQLITE_IOERR_TRUNCATE, [&] {
            of(file).contents->unflushed.push_back({static_cast<std::size_t>(length), {}});
            return of(file).real->xTruncate(file, length);
        });
    }

    static int flush(sqlite3_file* file, int /*flags*/) {
        const std::lock_guard lock{present_disk->mutex_};
        const auto evict = [&](const Write& old) {
            of(file).real->xWrite(file, old.bytes.data(), static_cast<int>(old.bytes.size()),
                                  static_cast<sqlite3_int64>(old.offset));
        };
        return present_disk->flush(*of(file).contents, evict) ? SQLITE_OK : SQLITE_IOERR_FSYNC;
    }
};

FaultyDisk::FaultyDisk(fs::path directory) : directory_{std::move(directory)} {
    for (const char* name : lasting_names) {
        if (fs::exists(directory_ / name)) files_[name].flushed = read_file(directory_ / name);
    }
    present_disk = this;
    vfs_.zName = "faulty";
    vfs_.szOsFile += sizeof(File);
    vfs_.xOpen = [](sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* out_flags) {
        file->pMethods = nullptr;
        return File::attempt(Io::open, SQLITE_CANTOPEN,
                             [&] { return present_disk->open(name, file, flags, out_flags); });
    };
    vfs_.xDelete = [](sqlite3_vfs*, const char* name, int /*flush_directory*/) {
        return File::attempt(Io::remove, SQLITE_IOERR_DELETE, [&] { return present_disk->remove(name); });
    };
    sqlite3_vfs_register(&vfs_, 1);
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs_unregister(&vfs_);
    sqlite3_vfs_register(real_, 1);
    present_disk = nullptr;
}

int FaultyDisk::open(const char* name, sqlite3_file* file, int flags, int* out_flags) {
    const int result = real_->xOpen(real_, name, file, flags, out_flags);
    if (result != SQLITE_OK || name == nullptr) return result;
    File& wrapper = File::of(file);
    wrapper = {*file->pMethods, file->pMethods, &files_[fs::path{name}.filename()]};
    wrapper.methods.xRead = File::read;
    wrapper.methods.xWrite = File::write;
    wrapper.methods.xTruncate = File::truncate;
    wrapper.methods.xSync = File::flush;
    wrapper.methods.xFileSize = File::size;
    wrapper.methods.xShmMap = File::map;
    file->pMethods = &wrapper.methods;
    return SQLITE_OK;
}

int FaultyDisk::remove(const char* name) {
    files_[fs::path{name}.filename()] = {};
    return real_->xDelete(real_, name, 0);
}

Image FaultyDisk::after_power_cut(std::mt19937* luck) const {
    constexpr std::size_t sector = 512;
    Image image;
    for (const auto& [name, contents] : files_) {
        std::string& file = image[name] = contents.flushed;
        if (luck == nullptr) continue;
        for (const Write& write : contents.unflushed) {
            const auto fortune = (*luck)() % 8;
            if (fortune > 2) write.apply_to(file);
            if (fortune != 2) continue;
            for (std::size_t at = 0, count = 0; at < write.bytes.size(); at += count) {
                count = sector - (write.offset + at) % sector;
                if ((*luck)() % 2 == 0)
                    Write{write.offset + at, write.bytes.substr(at, count)}.apply_to(file);
            }
        }
    }
    return image;
}

Image FaultyDisk::as_cached() const {
    Image image = after_power_cut();
    for (const auto& [name, contents] : files_) {
        for (const Write& write : contents.unflushed) write.apply_to(image[name]);
    }
    return image;
}

void install(const Image& image, const fs::path& directory) {
    fs::create_directories(directory);
    for (const char* name : {"store.db", "store.db-wal", "store.db-journal", "store.db-log", "store.db-shm",
                             "store.lock", "store.reserve"}) {
        // Truncating a file that is then rewritten makes ext4 flush it.
        fs::remove(directory / name);
        const auto found = image.find(name);
        write_file(directory / name, found != image.end() ? found->second : "");
    }
}

}  // namespace store_tests

using Diverted = store_tests::FaultyDisk::Diverted;

extern "C" {
ssize_t __wrap_pread(int descriptor, void* bytes, size_t count, off_t offset) {
    return Diverted{descriptor}.read(bytes, count, offset);
}
ssize_t __wrap_pwrite(int descriptor, const void* bytes, size_t count, off_t offset) {
    return Diverted{descriptor}.write(bytes, count, offset);
}
int __wrap_fdatasync(int descriptor) { return Diverted{descriptor}.flush(); }
// The library calls it only for directories, which are not simulated. The real disk need not be waited for.
int __wrap_fsync(int descriptor) {
    return store_tests::present_disk != nullptr ? 0 : __real_fsync(descriptor);
}
int __wrap_posix_fallocate(int descriptor, off_t offset, off_t count) {
    return Diverted{descriptor}.allocate(offset, count);
}
}
