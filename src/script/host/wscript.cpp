// WScript and its arguments.
#include <fmt/core.h>

#include <filesystem>

#include "host/host.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

using Words = std::vector<std::string>;

Array array_of_words(const Words& words) { return Array{std::vector<Value>(words.begin(), words.end())}; }

/// A switch is /name or /name:value. A further slash in the name makes it a path, as in /tmp/log.
std::optional<std::string> switch_name(const std::string& word) {
    if (!word.starts_with('/')) return std::nullopt;
    std::string name = word.substr(1, word.find(':') - 1);
    return name.find('/') == std::string::npos ? std::optional{std::move(name)} : std::nullopt;
}

class NamedArguments final : public TableObject<NamedArguments> {
public:
    explicit NamedArguments(const Words& words) : TableObject{{"WshNamed", true}} {
        for (const std::string& word : words) {
            const auto name = switch_name(word);
            if (!name) continue;
            names_.push_back(*name);
            values_.push_back(word.size() > name->size() + 1 ? Value{word.substr(name->size() + 2)}
                                                             : Value{});
        }
    }

    static Members members() {
        using Self = NamedArguments&;
        static constexpr Member<NamedArguments> table[] = {
            {"Item", "Key", [](Self n, Args a) { return n.find(a).value_or(Value{}); }},
            {"Exists", "Key", [](Self n, Args a) { return n.find(a).has_value(); }},
            {"Count", "", [](Self n, Args) { return Value::count(n.names_.size()); }},
            {"Length", "", [](Self n, Args) { return Value::count(n.names_.size()); }},
            {"_NewEnum", "", [](Self n, Args) { return array_of_words(n.names_); }},
        };
        return table;
    }

private:
    [[nodiscard]] std::optional<Value> find(Args arguments) const {
        const std::string wanted = arguments.utf8(0);
        for (std::size_t i = 0; i < names_.size(); ++i) {
            if (is_same_name(names_[i], wanted)) return values_[i];
        }
        return std::nullopt;
    }

    Words names_;
    std::vector<Value> values_;
};

class ScriptArguments final : public TableObject<ScriptArguments> {
public:
    explicit ScriptArguments(Words words)
        : TableObject{{"WshArguments", true, "ShowUsage"}}, words_{std::move(words)} {}

    static Members members() {
        using Self = ScriptArguments&;
        static constexpr Member<ScriptArguments> table[] = {
            {"Item", "Index", [](Self s, Args a) { return s.item(a.whole(0)); }},
            {"Count", "", [](Self s, Args) { return Value::count(s.words_.size()); }},
            {"Length", "", [](Self s, Args) { return Value::count(s.words_.size()); }},
            {"_NewEnum", "", [](Self s, Args) { return array_of_words(s.words_); }},
            {"Named", "Key?",
             [](Self s, Args a) { return whole_or_item(make_object<NamedArguments>(s.words_), a); }},
            {"Unnamed", "Index?", [](Self s, Args a) { return whole_or_item(s.unnamed(), a); }},
        };
        return table;
    }

private:
    [[nodiscard]] Value item(LONG index) const {
        if (index >= 0 && index < std::ssize(words_)) return Value{words_[index]};
        fail(Fault::subscript,
             fmt::format("there is no argument {}. The script was given {}, counted from 0.", index,
                         words_.size()));
    }

    [[nodiscard]] Value unnamed() const {
        Words rest = words_;
        std::erase_if(rest, switch_name);
        return make_object<ScriptArguments>(std::move(rest));
    }

    Words words_;
};

class WScript final : public TableObject<WScript> {
public:
    explicit WScript(Host& host)
        : TableObject{{"WScript", true,
                       "Application BuildVersion FullName GetObject Interactive Path Timeout Version"}},
          host_{host} {}

    static Members members() {
        using Self = WScript&;
        static constexpr Member<WScript> table[] = {
            {"Name", "", [](Self, Args) { return std::string{"mqport"}; }},
            {"Echo", "...", [](Self w, Args a) { w.echo(a); }},
            {"Quit", "ExitCode?", [](Self, Args a) { throw Quit{a.whole(0)}; }},
            {"Sleep", "Time",
             [](Self w, Args a) { w.host_.sleep(std::chrono::milliseconds{a.within(0, 0)}); }},
            {"Arguments", "Index?",
             [](Self w, Args a) {
                 return whole_or_item(make_object<ScriptArguments>(w.host_.script.arguments), a);
             }},
            {"ScriptName", "", [](Self w, Args) { return w.script_path().filename().string(); }},
            {"ScriptFullName", "",
             [](Self w, Args) { return std::filesystem::absolute(w.script_path()).string(); }},
            {"StdIn", "", [](Self w, Args) { return make_standard_stream(w.host_, 0); }},
            {"StdOut", "", [](Self w, Args) { return make_standard_stream(w.host_, 1); }},
            {"StdErr", "", [](Self w, Args) { return make_standard_stream(w.host_, 2); }},
            {"CreateObject", "ProgID Prefix?",
             [](Self w, Args a) {
                 Value object = w.host_.create_object(a.utf8(0));
                 if (a.has(1) && !a.utf8(1).empty()) w.host_.events.connect(object, a.utf8(1));
                 return object;
             }},
            {"ConnectObject", "Object Prefix",
             [](Self w, Args a) { w.host_.events.connect(a[0], a.utf8(1)); }},
            {"DisconnectObject", "Object", [](Self w, Args a) { w.host_.events.disconnect(a[0]); }},
        };
        return table;
    }

private:
    [[nodiscard]] std::filesystem::path script_path() const { return host_.script.name; }

    void echo(Args arguments) const {
        std::string line;
        const char* separator = "";
        for (const Value& each : arguments.all()) {
            const Value value = plain(each);
            line += std::exchange(separator, " ");
            // The host, not the language, makes this text, so True is -1.
            if (value.is_null()) {
                line += "null";
            } else if (!value.is_missing()) {
                line += to_utf8(to_text(value.type() == VT_BOOL ? convert(value, VT_I2) : value).view());
            }
        }
        host_.console.output(line + '\n');
    }

    Host& host_;
};

}  // namespace

Value make_standard_stream(const Host& host, int number) {
    if (number == 0) return make_text_stream(host.input);
    const ByteSink& sink = number == 1 ? host.console.output : host.console.errors;
    return make_text_stream(nullptr, [&sink](std::wstring_view text) { sink(to_utf8(text)); });
}

Value make_wscript(Host& host) { return make_object<WScript>(host); }
}  // namespace mqport::script
