// Makes a store a networked computer. docs/networking.md describes it.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace mqport::engine {
class Engine;
}

namespace mqport::transfer {

/// Each as its option of `mqport serve` takes it.
struct ServerOptions {
    std::string listen;
    std::vector<std::string> allowed;
    std::vector<std::string> peers;
    /// These get a line each, without its end.
    std::function<void(const std::string&)> on_listening;
    std::function<void(const std::string&)> log;
};

/// Runs until it is asked to stop. A bad option throws engine::Error with invalid_parameter.
void serve(const std::shared_ptr<engine::Engine>& engine, const ServerOptions& options,
           const std::stop_token& stop);

}  // namespace mqport::transfer
