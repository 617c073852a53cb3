#include "commands.hpp"

namespace mqport::cli {

Command set_command() { return {"set", "", {}, {}, "", nullptr}; }
Command discards_command() { return {"discards", "", {}, {}, "", nullptr}; }
Command metrics_command() { return {"metrics", "", {}, {}, "", nullptr}; }

}  // namespace mqport::cli
