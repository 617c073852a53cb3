#include "commands.hpp"

namespace mqport::cli {

Command move_command() { return {"move", "", {}, {}, "", nullptr}; }
Command replay_command() { return {"replay", "", {}, {}, "", nullptr}; }
Command remove_command() { return {"remove", "", {}, {}, "", nullptr}; }

}  // namespace mqport::cli
