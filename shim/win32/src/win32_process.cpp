// The process: its arguments, environment and names.
#include <pwd.h>
#include <unistd.h>

#include <optional>
#include <thread>
#include <utility>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

constinit char** given_arguments = nullptr;
/// Windows lets threads share the environment.
constinit std::mutex environment_guard;

// The loader passes main's arguments to a library's initialisers.
__attribute__((constructor)) void keep_arguments(int /*count*/, char** arguments) {
    given_arguments = arguments;
}

/// As CommandLineToArgvW would read it back.
std::string quoted_argument(const std::string& argument) {
    if (!argument.empty() && argument.find_first_of(" \t\"") == argument.npos) return argument;
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

struct Arguments {
    Arguments() {
        for (char** given = given_arguments; given && *given; ++given) {
            wide.push_back(widened(narrow.emplace_back(*given)));
            if (narrow.size() > 1) line += ' ';
            if (narrow.size() <= 2) after_program = line.size();
            line += quoted_argument(*given);
        }
        if (narrow.size() < 2) after_program = line.size();
        for (std::wstring& argument : wide) wide_pointers.push_back(argument.data());
        wide_pointers.push_back(nullptr);
        wide_line = widened(line);
        wide_after_program = widened(line.substr(0, after_program)).size();
    }

    std::vector<std::string> narrow;
    std::vector<std::wstring> wide;
    std::vector<wchar_t*> wide_pointers;
    std::string line;
    std::wstring wide_line;
    std::size_t after_program = 0;
    std::size_t wide_after_program = 0;
};

/// Never destroyed, since a program may use them until it exits.
Arguments& own_arguments() {
    static auto* const arguments = new Arguments;
    return *arguments;
}

std::vector<std::wstring> split_line(std::wstring_view line) {
    // The program's name has no escapes.
    const bool has_quotes = line.starts_with('"');
    std::size_t at = std::min(line.find_first_of(has_quotes ? L"\"" : L" \t", has_quotes), line.size());
    std::vector<std::wstring> words{std::wstring{line.substr(has_quotes, at - has_quotes)}};
    at += has_quotes;
    while ((at = line.find_first_not_of(L" \t", at)) != line.npos) {
        std::wstring& word = words.emplace_back();
        std::size_t backslashes = 0;
        for (bool is_quoted = false; at < line.size() && (is_quoted || (line[at] != ' ' && line[at] != '\t'));
             ++at) {
            if (line[at] != '"') {
                backslashes = line[at] == '\\' ? backslashes + 1 : 0;
                word += line[at];
                continue;
            }
            word.resize(word.size() - (backslashes + 1) / 2);
            if (std::exchange(backslashes, 0) % 2 == 1) {
                word += '"';
                continue;
            }
            if (is_quoted && line.substr(at).starts_with(L"\"\"")) word += line[at++];
            is_quoted = !is_quoted;
        }
    }
    return words;
}

std::optional<std::string> variable(const std::string& name) {
    const std::lock_guard lock{environment_guard};
    const char* value = getenv(variable_spelling(name).c_str());
    return value ? std::optional<std::string>{value} : std::nullopt;
}

std::string expanded(const std::string& text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = text[at] == '%' ? text.find('%', at + 1) : text.npos;
        const auto value = end == text.npos ? std::nullopt : variable(text.substr(at + 1, end - at - 1));
        result += value ? *value : text.substr(at, 1);
        at = value ? end + 1 : at + 1;
    }
    return result;
}

}  // namespace

const std::vector<std::string>& program_arguments() { return own_arguments().narrow; }

}  // namespace mqport::win32

DWORD mqport_process_id() noexcept { return static_cast<DWORD>(getpid()); }

void mqport_system_info(LPSYSTEM_INFO info) noexcept {
    info->dwPageSize = info->dwAllocationGranularity = static_cast<DWORD>(sysconf(_SC_PAGESIZE));
    info->dwNumberOfProcessors = std::max(std::thread::hardware_concurrency(), 1U);
}

LPVOID mqport_arguments(size_t width, int* count) noexcept {
    using namespace mqport::win32;
    return win32_call(LPVOID{}, [&] {
        *count = static_cast<int>(own_arguments().narrow.size());
        return width == 1 ? LPVOID{given_arguments} : LPVOID{own_arguments().wide_pointers.data()};
    });
}

LPVOID mqport_command_line(size_t width, BOOL with_program) noexcept {
    using namespace mqport::win32;
    return win32_call(LPVOID{}, [&]() -> LPVOID {
        Arguments& own = own_arguments();
        if (width == 1) return own.line.data() + (with_program ? 0 : own.after_program);
        return own.wide_line.data() + (with_program ? 0 : own.wide_after_program);
    });
}

LPWSTR* mqport_split_command_line(LPCWSTR line, int* count) noexcept {
    using namespace mqport::win32;
    return win32_call(static_cast<LPWSTR*>(nullptr), [&] {
        if (!line || !count) fail(ERROR_INVALID_PARAMETER);
        const auto words = *line ? split_line(line) : std::vector{own_arguments().wide.at(0)};
        std::size_t size = (words.size() + 1) * sizeof(LPWSTR);
        for (const std::wstring& word : words) size += (word.size() + 1) * sizeof(WCHAR);
        auto* const pointers = static_cast<LPWSTR*>(LocalAlloc(LPTR, size));
        if (!pointers) fail(ERROR_NOT_ENOUGH_MEMORY);
        auto* next = reinterpret_cast<LPWSTR>(pointers + words.size() + 1);
        *count = 0;
        for (const std::wstring& word : words) {
            pointers[(*count)++] = next;
            next += word.copy(next, word.size()) + 1;
        }
        return pointers;
    });
}

DWORD mqport_environment_read(size_t width, LPCVOID name, LPVOID buffer, DWORD size) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        const auto value = variable(Text{width}.read(name));
        check(value.has_value(), ERROR_ENVVAR_NOT_FOUND);
        // An empty value has the same result as a failure.
        if (value->empty()) SetLastError(ERROR_SUCCESS);
        return Text{width}.fit(*value, buffer, size);
    });
}

BOOL mqport_environment_write(size_t width, LPCVOID name, LPCVOID value) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const std::lock_guard lock{environment_guard};
        const std::string spelling = variable_spelling(Text{width}.read(name));
        check((value ? setenv(spelling.c_str(), Text{width}.read(value).c_str(), 1)
                     : unsetenv(spelling.c_str())) == 0);
    });
}

DWORD mqport_environment_expand(size_t width, LPCVOID text, LPVOID buffer, DWORD size) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        const std::string result = expanded(Text{width}.read(text));
        Text{width}.fit(result, buffer, size);
        return Text{width}.length(result) + 1;
    });
}

BOOL mqport_user_name(size_t width, LPVOID buffer, LPDWORD size) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (!size) fail(ERROR_INVALID_PARAMETER);
        passwd account{};
        passwd* found = nullptr;
        std::string storage(std::size_t{64} * 1024, '\0');
        getpwuid_r(geteuid(), &account, storage.data(), storage.size(), &found);
        // A container often runs as a user who has only a number.
        const std::string name = found ? found->pw_name : std::to_string(geteuid());
        const DWORD room = std::exchange(*size, Text{width}.length(name) + 1);
        check(room >= *size, ERROR_INSUFFICIENT_BUFFER);
        Text{width}.cut(name, buffer, room);
    });
}

BOOL mqport_computer_name(size_t width, COMPUTER_NAME_FORMAT format, LPVOID buffer, LPDWORD size) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (!size || format >= ComputerNameMax) fail(ERROR_INVALID_PARAMETER);
        char whole[4 * MAX_COMPUTERNAME_LENGTH + 1];
        DWORD room = sizeof whole;
        if (!GetComputerNameA(whole, &room)) fail(GetLastError());
        std::string_view name = whole;
        const std::size_t dot = name.find('.');
        const int part = format % ComputerNamePhysicalNetBIOS;
        if (part == ComputerNameDnsHostname) name = name.substr(0, dot);
        if (part == ComputerNameDnsDomain) name = dot == name.npos ? "" : name.substr(dot + 1);
        room = std::exchange(*size, Text{width}.fit(name, buffer, *size));
        check(room > *size, ERROR_MORE_DATA);
    });
}

void mqport_debug_output(size_t width, LPCVOID text) noexcept {
    using namespace mqport::win32;
    succeeds([&] {
        if (!variable("MQPORT_DEBUG_OUTPUT").value_or("").empty())
            fputs(Text{width}.read(text).c_str(), stderr);
    });
}
