// The commands, in the order of the help.
#pragma once

#include "command.hpp"

namespace mqport::cli {

Command run_command();
Command create_command();
Command delete_command();
Command purge_command();
Command list_command();
Command create_list_command();
Command send_command();
Command receive_command();
Command peek_command();
Command move_command();
Command replay_command();
Command remove_command();
Command set_command();
Command status_command();
Command discards_command();
Command metrics_command();
Command console_command();
Command eod_command();
Command pause_command();
Command resume_command();
Command resend_command();
Command export_command();
Command import_command();
Command backup_command();
Command restore_command();
Command check_command();
Command serve_command();
Command config_command();
Command explain_command();

inline std::vector<Command> all_commands() {
    return {
        run_command(),         create_command(),  delete_command(),  purge_command(),   list_command(),
        create_list_command(), send_command(),    receive_command(), peek_command(),    move_command(),
        replay_command(),      remove_command(),  set_command(),     status_command(),  discards_command(),
        metrics_command(),     console_command(), eod_command(),     pause_command(),   resume_command(),
        resend_command(),      export_command(),  import_command(),  backup_command(),  restore_command(),
        check_command(),       serve_command(),   config_command(),  explain_command(),
    };
}

}  // namespace mqport::cli
