#include "platform/system.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <pthread.h>
#include <resolv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>
#include <system_error>

#include "platform/process.hpp"

namespace mqport::platform {

namespace {

std::string whole_host_name() {
    // POSIX allows 255 bytes, and does not promise a terminator after truncation.
    std::array<char, 257> buffer{};
    if (gethostname(buffer.data(), buffer.size() - 1) != 0) {
        throw std::system_error{errno, std::generic_category(), "Cannot read the host name"};
    }
    return buffer.data();
}

/// The other names on the lines of /etc/hosts that have this one. gethostent() would share its place in the
/// file with the program's own calls.
void add_listed_names(const std::string& name, std::vector<std::string>& names) {
    std::ifstream hosts{_PATH_HOSTS};
    for (std::string line; std::getline(hosts, line);) {
        std::istringstream words{line.substr(0, line.find('#'))};
        const std::vector<std::string> entry{std::istream_iterator<std::string>{words}, {}};
        if (std::ranges::find(entry, name) != entry.end())
            names.insert(names.end(), entry.begin() + 1, entry.end());
    }
}

}  // namespace

std::string host_name() {
    const std::string name = whole_host_name();
    return name.substr(0, name.find('.'));
}

std::uint32_t process_id() { return static_cast<std::uint32_t>(getpid()); }

std::string program_name() {
#ifdef __linux__
    const char* name = program_invocation_short_name;
#else
    const char* name = getprogname();
#endif
    return name != nullptr ? name : "";
}

std::vector<std::string> interface_addresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0)
        throw std::system_error{errno, std::generic_category(), "Cannot list the network interfaces"};
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list{first, &freeifaddrs};
    std::vector<std::string> addresses;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        std::array<char, INET_ADDRSTRLEN> text{};
        const in_addr& address = reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr;
        addresses.emplace_back(inet_ntop(AF_INET, &address, text.data(), text.size()));
    }
    return addresses;
}

std::vector<std::string> machine_names() {
    std::vector<std::string> names = interface_addresses();
    names.push_back(whole_host_name());
    add_listed_names(host_name(), names);
    // What the resolver would try first for the short name.
    if (struct __res_state resolver{}; res_ninit(&resolver) == 0) {
        const std::unique_ptr<struct __res_state, decltype(&res_nclose)> closer{&resolver, &res_nclose};
        if (resolver.dnsrch[0] != nullptr) names.push_back(host_name() + '.' + resolver.dnsrch[0]);
    }
    return names;
}

std::thread start_background_thread(std::function<void()> body) {
    // A new thread inherits the mask, so there is no moment at which it could take a signal.
    struct AllBlocked {
        sigset_t before{};
        AllBlocked() {
            sigset_t all{};
            sigfillset(&all);
            for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&all, fault);
            pthread_sigmask(SIG_SETMASK, &all, &before);
        }
        ~AllBlocked() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }
    } const blocked;
    std::thread thread{std::move(body)};
    pthread_setname_np(thread.native_handle(), background_thread_name);
    return thread;
}

bool set_cancellable(bool is_cancellable) noexcept {
    int before = PTHREAD_CANCEL_DISABLE;
    pthread_setcancelstate(is_cancellable ? PTHREAD_CANCEL_ENABLE : PTHREAD_CANCEL_DISABLE, &before);
    return before == PTHREAD_CANCEL_ENABLE;
}

}  // namespace mqport::platform
