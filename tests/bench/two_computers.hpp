// Two computers on loopback, each with a default store and a `mqport serve` of its own.
#pragma once

#include "support/subprocess.hpp"

namespace bench {

struct Computer {
    explicit Computer(std::string loopback_address);
    /// The format name by which the other computer sends to this one's queue.
    [[nodiscard]] std::wstring queue(const std::wstring& name) const;

    support::TemporaryDirectory directory;
    std::string store = directory.path() / "store";
    std::string address;
    /// ADDRESS:PORT
    std::string endpoint;
};

class TwoComputers {
public:
    /// Returns once both listen.
    TwoComputers();

    const Computer here{"127.0.0.3"}, there{"127.0.0.2"};

private:
    support::Subprocess server_here_, server_there_;
};

}  // namespace bench
