#include "versions.hpp"

#include "query.hpp"
#include "queue.hpp"
#include "transaction.hpp"

namespace mqport::com {

#include <idl/version_overloads.inc>

}  // namespace mqport::com
