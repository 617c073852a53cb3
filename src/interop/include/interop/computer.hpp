// Which engine a call goes to: the process's own, another computer's, or a sandbox's.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/text.hpp"

namespace mqport::engine {
class Engine;
class Handle;
enum class Access : std::uint32_t;
enum class ShareMode : std::uint32_t;
}  // namespace mqport::engine

namespace mqport::interop {

/// The computer that an object belongs to. An object keeps the one it was made with, and hands it to the
/// objects that it makes.
class Computer {
public:
    /// The sandbox computer that this thread acts as, or else the process's own. Opens no store.
    static Computer current() noexcept;
    explicit Computer(std::shared_ptr<engine::Engine> engine) noexcept : engine_{std::move(engine)} {}

    /// Opens the process's store on first use.
    [[nodiscard]] std::shared_ptr<engine::Engine> engine() const;
    /// The engine to ask about `machine`: this one if the name is empty or its own, or another computer that
    /// is in the sandbox or whose store is listed. Throws machine_not_found otherwise.
    [[nodiscard]] std::shared_ptr<engine::Engine> engine_named(engine::TextView machine) const;
    /// Likewise, by a computer's GUID, which does not find a listed store.
    [[nodiscard]] std::shared_ptr<engine::Engine> engine_with_id(const engine::Guid& id) const;
    /// To receive or peek, another computer's queue is opened in that computer's store, if it is listed.
    [[nodiscard]] std::shared_ptr<engine::Handle> open_queue(engine::TextView format_name,
                                                             engine::Access access,
                                                             engine::ShareMode share_mode) const;

private:
    [[nodiscard]] bool is_in_sandbox() const noexcept { return engine_ || current().engine_; }

    /// Null for an object made outside any sandbox, which follows current() from call to call.
    std::shared_ptr<engine::Engine> engine_;
};

/// Computers that stand in for the process's own.
class Neighbourhood {
public:
    virtual ~Neighbourhood() = default;
    /// The one that the calling thread acts as.
    virtual std::shared_ptr<engine::Engine> acting() noexcept = 0;
    virtual std::vector<std::shared_ptr<engine::Engine>> everyone() = 0;
};

/// Returns false, and changes nothing, if another is installed.
bool install_neighbourhood(std::shared_ptr<Neighbourhood> neighbourhood);
void remove_neighbourhood() noexcept;

}  // namespace mqport::interop
