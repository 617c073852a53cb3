// Runs the compiler, and removes the temporary copies however it ends.
#pragma once

#include <csignal>

#include "files.hpp"
#include "text.hpp"

namespace mqport::compiler {

/// A path under $TMPDIR that nobody could have guessed. Nothing is created.
fs::path unused_temporary_path();

/// Replaces this process. Throws if the command cannot be started.
[[noreturn]] void become(const Words& command);

/// Creates a private folder. While that exists, a signal that would end the process is held back.
class Workspace {
public:
    explicit Workspace(fs::path folder);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    /// Removes the folder, and then lets a held signal act.
    ~Workspace();

    /// Passes signals on, and returns the exit status as a shell gives it. `output`, unless empty, takes
    /// stdout.
    int run(const Words& command, const fs::path& output);

private:
    fs::path folder_;
    sigset_t held_{};
    sigset_t earlier_mask_{};
    int received_ = 0;
};

}  // namespace mqport::compiler
