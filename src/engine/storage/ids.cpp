#include "storage/ids.hpp"

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

Id make_id(const Guid& computer, std::uint32_t ordinal) {
    Id id{};
    std::ranges::copy(computer.bytes, id.begin());
    boost::endian::store_little_u32(&id[computer.bytes.size()], ordinal);
    return id;
}

Guid computer_of(const Id& id) {
    Guid computer;
    std::copy_n(id.begin(), computer.bytes.size(), computer.bytes.begin());
    return computer;
}

std::uint32_t ordinal_of(const Id& id) { return boost::endian::load_little_u32(&id[sizeof(Guid::bytes)]); }

std::optional<std::uint64_t> OrdinalPool::take() noexcept {
    const std::lock_guard lock{mutex_};
    return block_.next == block_.end ? std::nullopt : std::optional{block_.next++};
}

std::uint64_t OrdinalPool::next_block_size() noexcept {
    const std::lock_guard lock{mutex_};
    return block_size_ = std::min<std::uint64_t>(block_size_ * 4, 0x10000);
}

void OrdinalPool::refill(Block block) noexcept {
    if (block.next == block.end) return;
    const std::lock_guard lock{mutex_};
    block_ = block;
}

Id next_id(UnitOfWork& work) {
    auto ordinal = work.engine.ordinals().take();
    if (!ordinal) {
        OrdinalPool::Block& block = work.aftermath.spare_ordinals;
        if (block.next == block.end) {
            ComputerRecord& computer = work.edit_computer();
            if (computer.server != 0 && !work.unit.is_alive(computer.server)) {
                computer.server = 0;
                skip_ids_since_backup(work);
            }
            block.next = computer.next_ordinal;
            block.end = computer.next_ordinal += work.engine.ordinals().next_block_size();
            computer.ordinals_drawn_at = work.now;
            work.unit.make_durable_before_seen();
        }
        ordinal = block.next++;
    }
    return make_id(work.engine.computer_id(), static_cast<std::uint32_t>(*ordinal));
}

// An id has only 32 bits. One for each millisecond, up to 70 minutes' worth, outlasts the 30 minutes for
// which a peer remembers ([MS-MQQB] note 47).
void skip_ids_since_backup(UnitOfWork& work) {
    ComputerRecord& computer = work.edit_computer();
    const Duration elapsed = work.now - std::exchange(computer.ordinals_drawn_at, work.now);
    computer.next_ordinal += static_cast<std::uint64_t>(elapsed.count()) % (1 << 22);
}

}  // namespace mqport::engine
