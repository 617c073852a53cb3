// An error as the console shows it.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <mqport/hresult.hpp>

#include "engine/passwords.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace mqport::script {
namespace {

/// A script's text must not drive the terminal. One character stays one, so that the caret lines up.
std::string printable(std::wstring_view text) {
    std::wstring safe{text};
    for (wchar_t& c : safe) {
        if (c == L'\t' || c == L'\r' || c == L'\n') c = L' ';
        if (c < L' ' || (c >= 0x7F && c < 0xA0)) c = L'\uFFFD';
    }
    return to_utf8(safe);
}

/// Only within string literals, since a variable may be called password. Every column keeps its place.
std::wstring with_passwords_starred(std::wstring_view line) {
    std::wstring shown{line};
    std::string ascii;
    for (const wchar_t character : line) ascii += character < 0x80 ? static_cast<char>(character) : '_';
    for (std::size_t open = ascii.find('"'); open != std::string::npos;) {
        const std::size_t close = std::min(ascii.find('"', open + 1), ascii.size());
        const std::string_view so_far = std::string_view{ascii}.substr(0, close);
        for (auto found = engine::find_password(so_far, open + 1); found;
             found = engine::find_password(so_far, found->end))
            std::fill_n(&shown[found->begin], found->end - found->begin, L'*');
        open = ascii.find('"', close + 1);
    }
    return shown;
}

std::string excerpt(std::wstring_view source, Position at) {
    constexpr std::size_t reach = 100;
    for (int line = 1; line < at.line && !source.empty(); ++line)
        source.remove_prefix(std::min(source.find(L'\n'), source.size() - 1) + 1);
    source = source.substr(0, source.find(L'\n'));
    if (source.empty()) return {};
    const std::size_t caret = std::min<std::size_t>(at.column - 1, source.size());
    const std::size_t skipped = caret > reach ? caret - reach : 0;
    return fmt::format("    {}\n    {}^\n",
                       printable(with_passwords_starred(source).substr(skipped, 2 * reach)),
                       std::string(caret - skipped, ' '));
}

}  // namespace

std::string report(const Error& error, std::string_view severity, std::string_view file,
                   std::wstring_view source) {
    std::string name = hresult_name(error.code);
    if (name.empty()) name = fmt::format("Err.Number {}", error.number());
    const bool is_placed = error.at.line != 0;
    const std::string place = is_placed ? fmt::format(":{}:{}", error.at.line, error.at.column) : "";
    const std::string heading = fmt::format("{}{}: {}: {} (0x{:08X}): {}", file, place, severity, name,
                                            static_cast<std::uint32_t>(error.code), error.description);
    return printable(from_utf8(engine::without_passwords(heading))) + '\n' +
           (is_placed ? excerpt(source, error.at) : "");
}

}  // namespace mqport::script
