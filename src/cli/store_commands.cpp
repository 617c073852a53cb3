// backup, restore and check.
#include <fmt/core.h>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "results.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

std::string backup_directory(const Invocation& given) {
    if (given.text("DIR").empty()) throw UsageError{"DIR is empty. Name the backup's directory."};
    if (given.text("DIR").find("://") != std::string::npos || engine::find_password(given.text("DIR")))
        throw UsageError{"DIR looks like a URL or a connection string. Name a store with --store."};
    return given.text("DIR");
}

admin::CopyProgress shown_in(Progress& progress) {
    return [&progress](std::uint64_t done, std::uint64_t total) {
        throw_if_interrupted();
        progress.reach(done, total);
    };
}

int make_backup(const Invocation& given) {
    const std::string backup = backup_directory(given);
    Progress progress{"Copying"};
    interruptibly([&] { admin::back_up(backup, shown_in(progress)); });
    progress.finish("Backed up");
    if (given.json()) print_json({{"Backup", backup}, {"Bytes", std::to_string(progress.count())}});
    return exit_success;
}

int restore_backup(const Invocation& given) {
    const std::string backup = backup_directory(given);
    Progress progress{"Copying"};
    const bool knew_ids = interruptibly([&] { return admin::restore(backup, shown_in(progress)); });
    progress.finish("Restored");
    if (given.json()) {
        print_json(
            {{"Backup", backup}, {"Bytes", std::to_string(progress.count())}, {"IdsEstimated", !knew_ids}});
    } else if (!knew_ids) {
        print(
            "Restored. The backup's original was not there to be read, so ids have moved on by a wide "
            "margin.\n");
    }
    return exit_success;
}

int check_for_damage(const Invocation& given) {
    Progress progress{"Read"};
    const engine::Findings findings = interruptibly([&] {
        return admin::check_store([&](std::uint64_t messages) {
            throw_if_interrupted();
            progress.reach(messages);
        });
    });
    progress.finish("Checked");

    const bool is_damaged = !findings.problems.empty();
    if (given.json()) {
        print_json({{"Damaged", is_damaged},
                    {"Problems", findings.problems},
                    {"BusyQueues", json_array(findings.busy_queues)},
                    {"MessageCount", findings.messages}});
    } else {
        for (const std::string& problem : findings.problems) print(printable(problem) + '\n');
        for (const admin::Text& queue : findings.busy_queues) {
            print(fmt::format("The queue \"{}\" was in use, so its totals were not compared.\n",
                              printable(utf8_of(queue))));
        }
        if (!is_damaged) print("No damage was found.\n");
    }
    if (is_damaged)
        complain("The store is damaged. Export what you can, then run mqport restore with a backup.");
    return is_damaged ? exit_failure : exit_success;
}

}  // namespace

Command backup_command() {
    return {
        .name = "backup",
        .summary = "Copy the store, while programs go on using it",
        .arguments = {{"DIR", "A directory that has no store in it. It is made if need be"}},
        .example = "mqport backup /var/backups/queues-monday",
        .run = make_backup,
    };
}

Command restore_command() {
    return {
        .name = "restore",
        .summary = "Replace the store with a backup",
        .arguments = {{"DIR", "The backup, which is only read"}},
        .example = "mqport restore /var/backups/queues-monday",
        .run = restore_backup,
    };
}

Command check_command() {
    return {
        .name = "check",
        .summary = "Look for damage in the store, and exit with 1 if there is any",
        .example = "mqport check\nmqport check --store /var/backups/queues-monday",
        .run = check_for_damage,
    };
}

}  // namespace mqport::cli
