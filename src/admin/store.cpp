// What can be told of the process's store without opening it.
#include "calls.hpp"
#include "store/open.hpp"

namespace mqport::admin {

bool would_create_store() {
    return raising_com_error([] { return store::would_create(store::default_location()); });
}

bool is_store_on_network_file_system() {
    return raising_com_error([] { return store::is_on_network_file_system(store::default_location()); });
}

}  // namespace mqport::admin
