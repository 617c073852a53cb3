#include "host/host.hpp"

#include <fmt/core.h>
#include <objbase.h>
#include <unistd.h>

#include "builtins/builtins.hpp"
#include "runtime/automation.hpp"

namespace mqport::script {

Host::Host(const Script& chosen, const Console& streams, const std::stop_token& token)
    : script{chosen},
      console{streams},
      stop{token},
      sandbox{chosen.sandbox ? std::optional{start_sandbox()} : std::nullopt},
      events{token},
      input{std::make_shared<TextReader>("standard input", streams.input,
                                         Decoder{{}, "Convert it, with iconv for example."})},
      err{make_err(*this)},
      wscript{make_wscript(*this)} {
    std::error_code failure;
    folder = std::filesystem::current_path(failure);
    // A folder that was deleted has no path, and the script may never need one.
    if (failure) folder = "/proc/self/cwd";
    for (char** each = environ; *each; ++each) {
        const std::string_view entry = *each;
        const std::size_t sign = entry.find('=');
        if (sign != std::string_view::npos) variables.emplace(entry.substr(0, sign), entry.substr(sign + 1));
    }
}

void Host::throw_if_interrupted() const {
    if (stop.stop_requested()) throw Interrupted{};
}

std::chrono::system_clock::time_point Host::now() const {
    if (!sandbox) return std::chrono::system_clock::now();
    const std::chrono::duration<double, std::milli> since_1970{
        to_double(call_sandbox(*sandbox, L"UnixMilliseconds"))};
    return std::chrono::system_clock::time_point{std::chrono::round<std::chrono::milliseconds>(since_1970)};
}

void Host::sleep(std::chrono::milliseconds duration) {
    using namespace std::chrono_literals;
    if (!sandbox) {
        events.run_for(duration);
        return throw_if_interrupted();
    }
    // In slices, so that a handler runs near its time and can wait again within the same sleep.
    constexpr int rounds_per_slice = 100;
    const auto slice = std::max(10ms, duration / 1000);
    events.catch_up(rounds_per_slice);
    for (auto left = duration; left > 0ms; throw_if_interrupted()) {
        const auto step = events.can_run() ? std::min(slice, left) : left;
        call_sandbox(*sandbox, L"Advance", {{Value{static_cast<double>(step.count())}}});
        left -= step;
        events.catch_up(rounds_per_slice);
    }
}

Value Host::create_object(const std::string& progid) {
    std::string key = folded(progid);
    if (key.ends_with(".1")) key.resize(key.size() - 2);
    if (key == "scripting.dictionary") return make_dictionary();
    if (key == "scripting.filesystemobject") return make_file_system(*this);
    if (key == "vbscript.regexp") return make_regexp(*this);
    if (key == "wscript.network") return make_network(*this);
    if (key == "wscript.shell") return make_shell(*this);
    if (key == "mqport.sandbox") return make_sandbox(*this);
    CLSID clsid{};
    if (SUCCEEDED(CLSIDFromProgID(from_utf8(progid).c_str(), &clsid))) return create_instance(clsid);
    SetErrorInfo(0, nullptr);
    unsupported(fmt::format("The class {}", quote(from_utf8(progid))),
                "A script can create the MSMQ classes, Scripting.Dictionary, Scripting.FileSystemObject, "
                "VBScript.RegExp, WScript.Network, WScript.Shell and MQPort.Sandbox.",
                {}, Fault::cannot_create);
}

Value Host::computer_name() {
    return invoke(create_object("MSMQ.MSMQApplication"), L"Machine", DISPATCH_PROPERTYGET);
}

Value whole_or_item(const Value& collection, Args arguments) {
    return arguments.has(0) ? invoke(collection, {}, DISPATCH_PROPERTYGET, {{arguments[0]}}) : collection;
}

Value create_instance(const CLSID& clsid) {
    ComPtr<IDispatch> object;
    check(CoCreateInstance(clsid, nullptr, CLSCTX_ALL, IID_IDispatch, object.put_void()));
    return Value{object};
}

}  // namespace mqport::script
