// The thread that folds what its connection wrote: at once when the log is filling, and otherwise soon enough
// that store.db is never a second behind. It sleeps while there is nothing, and leaves alone what another
// process has folded meanwhile. Nothing depends on it but time: a unit that finds the log full folds it.
#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "sqlite/log_state.hpp"

namespace mqport::store::sqlite {

class FoldThread {
public:
    /// `fold` folds at least as far as it is told, and returns whether it could.
    FoldThread(const LogState& state, std::function<bool(Position)> fold);
    FoldThread(const FoldThread&) = delete;
    FoldThread& operator=(const FoldThread&) = delete;
    ~FoldThread();

    /// Usually it takes no lock.
    void request(Position goal, bool is_urgent) noexcept;

private:
    /// Recovery may have moved the log's end back.
    [[nodiscard]] Position goal() const noexcept { return std::min<Position>(goal_, state_.end); }
    void attend();

    const LogState& state_;
    const std::function<bool(Position)> fold_;
    std::atomic<Position> goal_ = 0;
    std::atomic<bool> is_idle_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    Position urgent_goal_ = 0;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace mqport::store::sqlite
