#include "store/open.hpp"

#include "memory_store.hpp"

namespace mqport::store {

std::unique_ptr<engine::Store> open(const std::string& location) {
    if (location == memory_location) return make_memory_store();
    throw engine::Error{
        engine::Errc::service_not_available,
        "The store " + engine::quote(engine::from_utf8(location)) + " is unknown. Use :memory:."};
}

std::string default_location() {
    const char* chosen = std::getenv("MQPORT_STORE");
    return std::string{chosen != nullptr && *chosen != '\0' ? chosen : memory_location};
}

}  // namespace mqport::store
