// The machine's own address, which a sandbox never uses. No packet is sent.
#include "cli/shell.hpp"
#include "platform/system.hpp"

namespace cli_test {

TEST_CASE_METHOD(Shell, "An address of this machine is local for a queue that the store has") {
    ok({"create", "inbox"});
    int tried = 0;
    for (const std::string& address : mqport::platform::interface_addresses()) {
        ok({"send", "DIRECT=TCP:" + address + "\\private$\\inbox", "hello"});
        CHECK(count("inbox") == ++tried);
        if (address.starts_with("127.")) continue;
        const std::string missing = "DIRECT=TCP:" + address + "\\private$\\missing";
        CHECK(run({"send", missing, "hello"}).status == 0);
        CHECK(count(missing) == 1);
    }
    CHECK(tried > 0);
}

}  // namespace cli_test
