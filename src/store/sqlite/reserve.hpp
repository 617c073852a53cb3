// Room on the disk that a store holds back, in a file that is never read. Removing a message writes before it
// frees anything, so without this nothing could make room on a full disk.
//
// It is given up a piece at a time, as it is needed, in case whoever filled the disk is still at it.
#pragma once

#include "platform/file.hpp"

namespace mqport::store::sqlite {

/// Using it needs the fold lock.
class Reserve {
public:
    Reserve(const std::filesystem::path& file, std::uint64_t full_size)
        : file_{file}, piece_{full_size / pieces} {}

    [[nodiscard]] std::uint64_t full_size() const noexcept { return piece_ * pieces; }
    [[nodiscard]] std::uint64_t size() const { return file_.size(); }
    /// Returns false if there was nothing left.
    bool release_piece();
    /// Takes as much as the disk has room for. That includes holes, which a copy of the file may be made of.
    void refill();

private:
    static constexpr std::uint64_t pieces = 16;

    platform::File file_;
    std::uint64_t piece_;
};

}  // namespace mqport::store::sqlite
