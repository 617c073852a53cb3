// Where a command makes a store, and where it does not.
#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("A command that only reads makes no store, says so, and answers as for an empty one") {
    const Shell shell;
    const support::SharedStore absent;
    for (Words words : std::vector<Words>{{"list"},
                                          {"status"},
                                          {"status", "q"},
                                          {"eod", "q"},
                                          {"export", "q"},
                                          {"peek", "q", "--follow"},
                                          {"peek", "system$;deadletter"},
                                          {"receive", "q"},
                                          {"config"},
                                          {"config", "quota", "--json"}}) {
        CAPTURE(words);
        const Outcome on_empty = shell.run(words);
        words.insert(words.end(), {"--store", absent.location()});
        const Outcome on_absent = shell.run(words);
        // Each would be silent if the one before had made the store.
        check_contains(on_absent.errors, "There is no store \"" + absent.location().substr(0, 20));
        CHECK(on_absent.status == on_empty.status);
        CHECK(on_absent.output == on_empty.output);
    }
    CHECK_FALSE(std::filesystem::exists(absent.location()));

    shell.ok({"config", "quota", "7", "--store", absent.location()});
    CHECK(shell.ok({"config", "quota", "--store", absent.location()}) == "7\n");
}

TEST_CASE("An empty folder is no store, and a place that cannot hold one is still an error", "[storeless]") {
    const Shell shell;
    std::filesystem::create_directory(shell.file("empty"));
    check_contains(shell.run({"list", "--store", "empty"}).errors, "There is no store \"empty\"");
    CHECK(std::filesystem::is_empty(shell.file("empty")));

    support::write_file(shell.file("file"), "text");
    shell.fails(1, "Not a directory", {"list", "--store", "file"});
    shell.fails(1, "Not a directory", {"list", "--store", "file/store"});
}

TEST_CASE("A reader that waits at a system queue sees a store's first message", "[storeless]") {
    const Shell shell;
    auto reader = shell.start({"receive", "system$;deadletter", "--timeout", "-1", "--store", "new"});
    support::wait_until("the store", [&] { return std::filesystem::exists(shell.file("new")); });
    shell.ok({"create", "q", "--store", "new"});
    shell.ok({"send", "q", "late", "--time-to-receive", "0", "--dead-letter", "--store", "new"});
    CHECK(reader.finish().output == "late\n");
}

TEST_CASE("No store is made on a network file system, and one that is there opens with a warning",
          "[storeless]") {
    const Shell shell;
    const Launch mounted{.environment = {"LD_PRELOAD=" PRETEND_NFS}};
    std::filesystem::create_directory(shell.file("nfs"));
    std::filesystem::create_directory_symlink("nfs", shell.file("link"));
    for (const char* store : {"nfs", "nfs/new/store", "link/store"}) {
        const Outcome refused = shell.run({"create", "q", "--store", store}, mounted);
        CHECK(refused.status == 1);
        check_contains(refused.errors, "MQ_ERROR_SERVICE_NOT_AVAILABLE");
        check_contains(refused.errors, "network file system");
        CHECK(std::filesystem::is_empty(shell.file("nfs")));
    }

    shell.ok({"create", "q", "--store", "nfs/old"});
    CHECK(shell.run({"send", "q", "kept", "--store", "nfs/old"}, mounted).errors.empty());
    const Outcome status = shell.run({"status", "q", "--json", "--store", "nfs/old"}, mounted);
    CHECK(status.status == 0);
    check_has(Json::parse(status.output), R"({"MessageCount":1})");
    check_contains(status.errors, "network file system");

    CHECK(shell.run({"create", "q", "--store", "local"}, mounted).status == 0);
    CHECK(shell.run({"status", "--store", "local"}, mounted).errors.empty());
}

}  // namespace cli_test
