#include "growth_tools.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <thread>

#include "client.hpp"
#include "support/subprocess.hpp"

namespace bench {

double send_many(Sender& sender, Bodies& bodies, int count) {
    return microseconds_each(count, [&] {
        for (int i = 0; i < count; ++i) sender.send(bodies.next());
    });
}

double receive_many(Receiver& receiver, Checker& checker, int count) {
    return microseconds_each(count, [&] {
        for (int i = 0; i < count; ++i) checker.check(receiver.receive());
    });
}

double stored_bytes(const std::string& store) {
    // The benchmark's processes skip the work of a normal exit, and the command does not.
    require(support::run_program({support::command_path(), "list", "--store", store}).status == 0,
            "mqport list failed");
    sqlite3* opened = nullptr;
    const int result =
        sqlite3_open_v2((store + "/store.db").c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> database{opened, sqlite3_close};
    require(result == SQLITE_OK, sqlite3_errstr(result));

    double bytes = 0;
    const auto keep = [](void* target, int /*columns*/, char** values, char** /*names*/) {
        *static_cast<double*>(target) = std::strtod(values[0], nullptr);
        return 0;
    };
    const int asked =
        sqlite3_exec(opened, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", keep,
                     &bytes, nullptr);
    require(asked == SQLITE_OK, sqlite3_errstr(asked));
    return bytes;
}

Bystander::Bystander() : process_{start(Apart::processes, [this] { return run(); })} { ready_.acquire(); }

double Bystander::finish() {
    std::this_thread::sleep_for(std::chrono::seconds{1});
    stop_.release();
    return process_.get().at(0);
}

Figures Bystander::run() {
    const std::wstring queue = create_queue(L"bystander");
    ComSender sender{queue};
    ComReceiver receiver{queue};
    Bodies bodies;
    Checker checker;
    const auto pass_one = [&] {
        sender.send(bodies.next());
        checker.check(receiver.receive());
    };
    // The first calls prepare statements and fill caches.
    pass_one();
    ready_.release();
    double longest = 0;
    do {
        longest = std::max(longest, microseconds_each(1, pass_one));
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    } while (!stop_.try_acquire());
    return {longest / 1000};
}

}  // namespace bench
