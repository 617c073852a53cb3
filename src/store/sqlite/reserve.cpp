#include "sqlite/reserve.hpp"

#include <algorithm>

#include "sqlite/errors.hpp"

namespace mqport::store::sqlite {

bool Reserve::release_piece() {
    const std::uint64_t held = size();
    if (held > 0) file_.truncate(held - std::min(held, piece_));
    return held > 0;
}

void Reserve::refill() {
    for (std::uint64_t held = 0; held < full_size(); held += piece_) {
        try {
            file_.allocate(held, piece_);
        } catch (const std::system_error& error) {
            if (!is_lack_of_room(error)) throw;
            return file_.truncate(held);
        }
    }
}

}  // namespace mqport::store::sqlite
