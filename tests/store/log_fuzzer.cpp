// A libFuzzer target for the log's reader, and the index that is built from what it reads. The input is laid
// over a log of three records. Its first byte says where in the ring that starts, and whether the checksums
// are then put right, which lets the fuzzer past them.
#include <fstream>

#include "flat_key.hpp"
#include "sqlite/errors.hpp"
#include "sqlite/index.hpp"
#include "sqlite/log_reader.hpp"
#include "sqlite/raw_bytes.hpp"
#include "support/fresh_store.hpp"

namespace log_fuzzing {

using namespace mqport::store;
using namespace mqport::store::sqlite;

constexpr std::uint64_t identity = 42;
constexpr std::size_t capacity = 4096;

void require(bool holds) {
    if (!holds) std::abort();
}

std::string three_records(Mark mark) {
    std::string bytes, key;
    for (std::uint64_t number = 1; number <= 3; ++number) {
        RecordWriter record;
        record.clear();
        flatten({mqport::engine::Table::queues, 1, number, "name"}, key);
        record.add({key, std::string(40 * number, 'v')});
        flatten({mqport::engine::Table::messages, 1, number - 1}, key);
        record.add({key, std::nullopt});
        mark = record.seal(identity, mark, mark.position, 0);
        bytes += record.bytes();
    }
    return bytes;
}

void put_checksums_right(std::string& bytes, std::uint64_t chain) {
    for (std::size_t at = 0; at + empty_record_size <= bytes.size();) {
        RecordHead head = head_of(std::string_view{bytes}.substr(at));
        if (head.size < empty_record_size || head.size > bytes.size() - at) return;
        head.chain = chain;
        bytes.replace(at, sizeof head, raw_bytes(head));
        const std::size_t covered = head.size - sizeof chain;
        chain = checksum_of(std::string_view{bytes}.substr(at, covered), identity);
        bytes.replace(at + covered, sizeof chain, raw_bytes(boost::endian::little_uint64_t{chain}));
        at += head.size;
    }
}

struct ScratchLog {
    static std::filesystem::path created(const std::filesystem::path& file) {
        require(std::ofstream{file}.good());
        LogFile::create(file, identity, capacity);
        return file;
    }
    support::TemporaryDirectory place;
    LogFile log{created(place.path() / "log")};
};

}  // namespace log_fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace log_fuzzing;
    if (size == 0 || size > capacity) return 0;
    static const ScratchLog scratch;
    const bool forges = data[0] % 2 == 1;
    const Mark start{first_position + std::uint64_t{data[0]} * 31, 7};
    const std::string original = three_records(start);
    std::string bytes = original;
    bytes.resize(capacity);
    for (std::size_t i = 1; i < size; ++i) bytes[i - 1] = static_cast<char>(bytes[i - 1] ^ data[i]);
    if (forges) put_checksums_right(bytes, start.chain);
    scratch.log.write(start.position, bytes);

    LogReader reader{scratch.log, start};
    std::string accepted;
    while (const auto record = reader.next()) accepted += *record;
    require(bytes.starts_with(accepted) && reader.mark().position == start.position + accepted.size());
    // It takes nothing that was changed, and all if nothing was.
    require(forges || original.starts_with(accepted));
    require(!bytes.starts_with(original) || accepted.starts_with(original));
    const bool is_damaged = reader.is_followed_by_flushed_records();
    require(forges || accepted != original || !is_damaged);

    alignas(Fact) static std::array<char, 32 << 10> memory;
    try {
        require(Index{memory}.rebuild(scratch.log, start, reader.mark().position));
    } catch (const Damage&) {
        require(forges);
    }
    return 0;
}
