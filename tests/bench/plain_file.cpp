#include <unistd.h>

#include <cstdio>

#include "body.hpp"
#include "contenders.hpp"
#include "support/fresh_store.hpp"

namespace bench {

double plain_file_rate(Seconds duration) {
    constexpr std::size_t slots = 4096;
    const support::TemporaryDirectory directory;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{
        std::fopen((directory.path() / "log").c_str(), "w"), std::fclose};
    require_call(file != nullptr, "fopen");
    const int descriptor = fileno(file.get());
    Bodies bodies;
    const auto write_next = [&] {
        const auto offset = static_cast<off_t>(bodies.count() % slots * body_size);
        require_call(pwrite(descriptor, bodies.next().data(), body_size, offset) == body_size, "pwrite");
    };

    // Written in full, since a first write to space from fallocate still has metadata to flush.
    while (bodies.count() < slots) write_next();
    require_call(fsync(descriptor) == 0, "fsync");

    const auto start = Clock::now();
    do {
        write_next();
        require_call(fdatasync(descriptor) == 0, "fdatasync");
    } while (since(start) < duration);
    return static_cast<double>(bodies.count() - slots) / since(start).count();
}

}  // namespace bench
