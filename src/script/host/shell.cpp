// WScript.Shell: commands, the environment and the current folder.
#include <algorithm>

#include "host/child_process.hpp"
#include "host/files.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

/// The spelling that the environment has for `name`, or else `name`.
std::string variable_key(const Host& host, const std::string& name) {
    if (host.variables.contains(name)) return name;
    const auto found = std::ranges::find_if(host.variables,
                                            [&](const auto& each) { return is_same_name(each.first, name); });
    return found == host.variables.end() ? name : found->first;
}

std::optional<std::string> variable_value(Host& host, const std::string& name) {
    if (is_same_name(name, "COMPUTERNAME")) return to_utf8(to_text(host.computer_name()).view());
    const auto found = host.variables.find(variable_key(host, name));
    if (found != host.variables.end()) return found->second;
    // Windows always has these.
    if (position_in("TEMP TMP", name)) return temporary_folder(host).string();
    if (is_same_name(name, "USERNAME")) return variable_value(host, "USER");
    if (is_same_name(name, "USERPROFILE")) return variable_value(host, "HOME");
    return std::nullopt;
}

std::string with_variables_expanded(Host& host, const std::string& text) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t open = text.find('%'), close = 0;
         open != std::string::npos && (close = text.find('%', open + 1)) != std::string::npos;) {
        const auto value = variable_value(host, text.substr(open + 1, close - open - 1));
        if (value) {
            result.append(text, done, open - done).append(*value);
            require_string_space(result.size());
            done = close + 1;
        }
        // The sign that closed an unknown name may open the next.
        open = value ? text.find('%', done) : close;
    }
    return result.append(text, done);
}

class Environment final : public TableObject<Environment> {
public:
    Environment(Host& host, bool is_lasting)
        : TableObject{{"WshEnvironment", true}}, host_{host}, is_lasting_{is_lasting} {}

    static Members members() {
        using Self = Environment&;
        static constexpr Member<Environment> table[] = {
            {"Item", "Name", [](Self e, Args a) { return variable_value(e.host_, a.utf8(0)).value_or(""); },
             [](Self e, Args a, const Value& value) {
                 const std::string text = to_utf8(to_text(value).view());
                 if (text.find('\0') != std::string::npos)
                     fail(Fault::invalid_argument, "a variable cannot hold a null character.");
                 e.host_.variables[e.key_to_change(a)] = text;
             }},
            {"Remove", "Name", [](Self e, Args a) { e.host_.variables.erase(e.key_to_change(a)); }},
            {"Count", "", [](Self e, Args) { return Value::count(e.entries().size()); }},
            {"Length", "", [](Self e, Args) { return Value::count(e.entries().size()); }},
            {"_NewEnum", "", [](Self e, Args) { return e.entries(); }},
        };
        return table;
    }

private:
    [[nodiscard]] std::string key_to_change(Args a) const {
        if (is_lasting_)
            unsupported("Changing a variable beyond this script", "Use Environment(\"Process\").");
        const std::string name = a.utf8(0);
        if (name.empty() || name.find_first_of("=\0", 0, 2) != std::string::npos)
            a.refuse(0, "a variable's name");
        if (is_same_name(name, "COMPUTERNAME"))
            unsupported("Changing COMPUTERNAME", "It is the store's name.");
        return variable_key(host_, name);
    }

    [[nodiscard]] Array entries() const {
        auto all = host_.variables;
        all[variable_key(host_, "COMPUTERNAME")] = *variable_value(host_, "COMPUTERNAME");
        std::vector<Value> lines;
        lines.reserve(all.size());
        for (const auto& [name, value] : all) lines.emplace_back(std::string{name}.append("=").append(value));
        return Array{std::move(lines)};
    }

    Host& host_;
    bool is_lasting_;
};

class Execution final : public TableObject<Execution> {
public:
    Execution(const Host& host, std::string command)
        : TableObject{{"WshExec"}},
          child_{std::make_shared<ChildProcess>(host, std::move(command), ChildProcess::Streams::piped)} {}

    static Members members() {
        using Self = Execution&;
        static constexpr Member<Execution> table[] = {
            {"Status", "", [](Self e, Args) { return LONG{e.child_->exit_code() ? 1 : 0}; }},
            {"ExitCode", "", [](Self e, Args) { return LONG{e.child_->exit_code().value_or(0)}; }},
            {"ProcessID", "", [](Self e, Args) { return LONG{e.child_->id()}; }},
            {"Terminate", "", [](Self e, Args) { e.child_->terminate(); }},
            {"StdIn", "", [](Self e, Args) { return e.input_; }},
            {"StdOut", "", [](Self e, Args) { return e.output_; }},
            {"StdErr", "", [](Self e, Args) { return e.errors_; }},
        };
        return table;
    }

private:
    [[nodiscard]] Value writer() const {
        // Closing the stream lets go of this, and the command sees the end of its input.
        const std::shared_ptr<ChildProcess> open{child_.get(),
                                                 [child = child_](ChildProcess*) { child->close_input(); }};
        return make_text_stream(nullptr, [open](std::wstring_view text) { open->write(to_utf8(text)); });
    }

    [[nodiscard]] Value reader(int stream) const {
        auto text = std::make_shared<TextReader>(
            "the command's output", [child = child_, stream] { return child->read(stream); },
            Decoder{{}, "Convert it, with iconv for example."});
        text->may_be_empty = true;
        return make_text_stream(std::move(text));
    }

    std::shared_ptr<ChildProcess> child_;
    Value input_ = writer();
    Value output_ = reader(1);
    Value errors_ = reader(2);
};

class Shell final : public TableObject<Shell> {
public:
    explicit Shell(Host& host)
        : TableObject{{.name = "WshShell",
                       .left_out =
                           "AppActivate CreateShortcut LogEvent Popup RegDelete RegRead RegWrite SendKeys "
                           "SpecialFolders"}},
          host_{host} {}

    static Members members() {
        using Self = Shell&;
        static constexpr Member<Shell> table[] = {
            {"Run", "Command WindowStyle? WaitOnReturn?", [](Self s, Args a) { return s.run(a); }},
            {"Exec", "Command", [](Self s, Args a) { return make_object<Execution>(s.host_, command(a)); }},
            {"Environment", "Type?", [](Self s, Args a) { return s.environment(a); }},
            {"ExpandEnvironmentStrings", "Src",
             [](Self s, Args a) { return with_variables_expanded(s.host_, a.utf8(0)); }},
            {"CurrentDirectory", "", [](Self s, Args) { return s.host_.folder.string(); },
             [](Self s, Args, const Value& value) { s.change_folder(value); }},
        };
        return table;
    }

private:
    static std::string command(Args a) {
        std::string text = a.utf8(0);
        if (text.empty() || text.find('\0') != std::string::npos)
            a.refuse(0, "a command with no null character");
        return text;
    }

    [[nodiscard]] LONG run(Args a) const {
        using enum ChildProcess::Streams;
        const bool waits = a.flag(2, false);
        // A command may ask a person something, but must not use up input that was piped to the script.
        ChildProcess child{host_, command(a), waits && host_.console.has_typed_line ? shared : output_only};
        const LONG code = waits ? child.wait() : 0;
        host_.throw_if_interrupted();
        return code;
    }

    [[nodiscard]] Value environment(Args a) const {
        const auto type = a.has(0) ? position_in("Process System User Volatile", a.utf8(0)) : 0;
        if (!type) a.refuse(0, "Process, System, User or Volatile");
        return make_object<Environment>(host_, *type != 0);
    }

    void change_folder(const Value& path) {
        static constexpr Signature signature{"CurrentDirectory", "Path"};
        fs::path chosen = existing(PathKind::folder, path_of(host_.folder, Arguments{signature, {{path}}}));
        // Commands must still find the script's store.
        const auto store = host_.variables.find("MQPORT_STORE");
        if (store != host_.variables.end() && !store->second.empty() && store->second != ":memory:" &&
            store->second.find("://") == std::string::npos)
            store->second = host_.folder / store->second;
        host_.folder = std::move(chosen);
    }

    Host& host_;
};

}  // namespace

Value make_shell(Host& host) { return make_object<Shell>(host); }

}  // namespace mqport::script
