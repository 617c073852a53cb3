// A deep queue on the default store. It takes long to fill, so all rounds share it.
#pragma once

#include <optional>

#include "measure.hpp"
#include "support/fresh_store.hpp"

namespace bench {

class Backlog {
public:
    /// Room for the consumer to run ahead of the producer.
    static constexpr int least_depth = 10'000;

    /// In a process of its own. Later calls do nothing.
    void fill_once(int depth);

    /// Messages a second, while one process sends to the back and this one receives from the front.
    [[nodiscard]] double express_rate(Seconds duration) const;
    /// Messages a second that this process adds. They are counted, and stay.
    [[nodiscard]] double recoverable_rate(Seconds duration) const;

private:
    /// Points this process at the store, and returns the queue's format name.
    [[nodiscard]] std::wstring queue() const;

    std::optional<support::FreshStore> store_;
};

}  // namespace bench
