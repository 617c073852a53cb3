// Message and transaction ids: the computer's GUID and a counter.
//
// Each process sets a block of the counter aside, durably, before it uses any of it. So no id is used twice,
// whatever crashes, and most sends leave the computer's record alone.
#pragma once

#include <mutex>

#include "engine/message.hpp"

namespace mqport::engine {

class UnitOfWork;

class OrdinalPool {
public:
    struct Block {
        std::uint64_t next = 0;
        std::uint64_t end = 0;
    };
    std::optional<std::uint64_t> take() noexcept;
    /// Blocks grow, so that a process which sends one message wastes few ids and a busy one seldom flushes.
    std::uint64_t next_block_size() noexcept;
    void refill(Block block) noexcept;

private:
    std::mutex mutex_;
    Block block_;
    std::uint64_t block_size_ = 4;
};

Id next_id(UnitOfWork& work);
/// For a store that has been without a server, and so may have been restored. A peer that is not mqport
/// tells repeats by id alone, so this steps over the ids that may have been used since the backup.
void skip_ids_since_backup(UnitOfWork& work);

}  // namespace mqport::engine
