#include "admin/other_computers.hpp"

#include <filesystem>

#include "calls.hpp"
#include "engine/other_computers.hpp"
#include "store/open.hpp"

namespace mqport::admin {
namespace {

/// The spelling that means the same store to every program, whatever its working directory.
std::string lasting_location(const std::string& location) {
    namespace fs = std::filesystem;
    const auto directory = store::directory_of(location);
    if (!directory) {
        if (store::postgres_names_of(location)) return location;
        throw interop::Failure{
            MQ_ERROR_INVALID_PARAMETER,
            "A store in memory belongs to one process. Name a directory or a postgresql:// URL."};
    }
    std::error_code absent;
    if (const auto own = store::directory_of(store::default_location());
        own && fs::equivalent(*own, *directory, absent)) {
        throw interop::Failure{MQ_ERROR_INVALID_PARAMETER,
                               "That is this computer's own store. To give it another name, add an alias."};
    }
    return directory->is_absolute() ? *directory : fs::weakly_canonical(fs::absolute(*directory));
}

}  // namespace

void set_other_computer(TextView name, const std::string& store) {
    on_engine([&](engine::Engine& computer) {
        engine::set_other_computer(computer, name, engine::from_utf8(lasting_location(store)));
    });
}

void remove_other_computer(TextView name) { on_engine(engine::remove_other_computer, name); }

bool is_on_another_computer(TextView format_name) {
    return on_engine(engine::remote_host_of, format_name).has_value();
}

}  // namespace mqport::admin
