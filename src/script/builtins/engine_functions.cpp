// What a script can ask about the language that runs it.
#include "builtins/builtins.hpp"
#include "runtime/error.hpp"

namespace mqport::script {
namespace {

constexpr LONG united_states = 1033;

/// 0, 1024 and 2048 ask for the default.
LONG set_locale(Args a) {
    const std::string name = a.has(0) ? a.utf8(0) : "";
    if (name.empty() || position_in("0 1024 1033 2048 en en-us", name)) return united_states;
    unsupported("The locale " + quote(from_utf8(name)), "Text is always United States English, 1033.", {},
                Fault::locale);
}

}  // namespace

std::span<const Builtin> engine_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"GetLocale", "", values, [](Args) { return united_states; }},
        {"SetLocale", "LCID?", values, calls<set_locale>},
        {"ScriptEngine", "", values, [](Args) { return std::string{"VBScript"}; }},
        {"ScriptEngineMajorVersion", "", values, [](Args) { return LONG{5}; }},
        {"ScriptEngineMinorVersion", "", values, [](Args) { return LONG{8}; }},
        // This is none of Microsoft's builds.
        {"ScriptEngineBuildVersion", "", values, [](Args) { return LONG{0}; }},
    };
    return table;
}

}  // namespace mqport::script
