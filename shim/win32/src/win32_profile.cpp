// .ini files.
#include <fcntl.h>
#include <sys/file.h>

#include <boost/nowide/utf/convert.hpp>
#include <optional>

#include "win32_file.hpp"

namespace mqport::win32 {
namespace {

constexpr off_t largest_profile = off_t{16} * 1024 * 1024;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";

std::string trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos ? ""
                              : std::string{text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first)};
}

/// One line, with its ending.
struct ProfileLine {
    enum class Kind { other, heading, entry };

    explicit ProfileLine(std::string whole) : text{std::move(whole)} {
        const std::string line = trimmed(text);
        if (line.starts_with('[')) {
            kind = Kind::heading;
            name = trimmed(line.substr(1, line.find(']') - 1));
        } else if (!line.empty() && !line.starts_with(';')) {
            kind = Kind::entry;
            const std::size_t equals = line.find('=');
            name = trimmed(line.substr(0, equals));
            if (equals != line.npos) value = trimmed(line.substr(equals + 1));
        }
    }

    std::string text;
    Kind kind = Kind::other;
    std::string name;
    std::optional<std::string> value;
};

/// Holds the file's lock. Saving keeps its encoding, line endings and comments.
class Profile {
public:
    using Lines = std::vector<ProfileLine>;
    using Kind = ProfileLine::Kind;

    /// A file that cannot be read is empty, and sets the last error.
    static Lines lines_of(const Text& text, const void* path) {
        Lines lines;
        if (succeeds([&] { lines = std::move(Profile{text, path, O_RDONLY}.lines); }))
            SetLastError(ERROR_SUCCESS);
        return lines;
    }

    Profile(const Text& text, const void* path, int mode) {
        const std::string native = native_path(text, path);
        file_.descriptor = open(native.c_str(), mode | O_CLOEXEC | O_NONBLOCK, 0666);
        if (file_.descriptor < 0) fail_with_errno(native);
        while (flock(file_.descriptor, mode == O_RDONLY ? LOCK_SH : LOCK_EX) != 0 && errno == EINTR) {
        }
        const auto status = file_.status();
        check(S_ISREG(status.st_mode), ERROR_ACCESS_DENIED);
        check(status.st_size <= largest_profile, ERROR_FILE_TOO_LARGE);
        std::string bytes(status.st_size, '\0');
        check(pread(file_.descriptor, bytes.data(), bytes.size(), 0) == status.st_size, ERROR_READ_FAULT);
        const std::string content = decoded(bytes);
        if (content.find('\n') != content.npos && content.find('\r') == content.npos) ending_ = "\n";
        for (std::size_t at = 0; at < content.size();) {
            std::size_t end = std::min(content.find_first_of("\r\n", at), content.size() - 1) + 1;
            if (content.compare(end - 1, 2, "\r\n") == 0) ++end;
            lines.emplace_back(content.substr(at, end - at));
            at = end;
        }
    }

    /// A line break would let the text forge other entries.
    [[nodiscard]] ProfileLine new_line(const std::string& text, Kind kind) const {
        ProfileLine line{text + ending_};
        check(text.find_first_of("\r\n") == text.npos && (line.kind == kind || line.kind == Kind::other));
        return line;
    }

    void save() {
        std::string content;
        for (const ProfileLine& line : lines) {
            if (!content.empty() && content.back() != '\n' && content.back() != '\r') content += ending_;
            content += line.text;
        }
        const std::string bytes = encoded(content);
        const auto size = static_cast<off_t>(bytes.size());
        check(size <= largest_profile, ERROR_FILE_TOO_LARGE);
        // A full disk must be found before anything is overwritten.
        if (size > 0) errno = posix_fallocate(file_.descriptor, 0, size);
        if (size > 0 && (errno == ENOSPC || errno == EDQUOT)) fail_with_errno();
        file_.write_all(bytes);
        if (ftruncate(file_.descriptor, size) != 0) fail_with_errno();
    }

    Lines lines;

private:
    std::string decoded(std::string_view bytes) {
        for (const std::string_view mark : {utf8_mark, little_endian_mark, big_endian_mark}) {
            if (bytes.starts_with(mark)) mark_ = mark;
        }
        bytes.remove_prefix(mark_.size());
        if (mark_.size() != 2) return std::string{bytes};
        const bool high = mark_ == little_endian_mark;
        std::u16string units;
        for (; bytes.size() >= 2; bytes.remove_prefix(2))
            units += static_cast<char16_t>(MAKEWORD(bytes[!high], bytes[high]));
        return boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
    }

    [[nodiscard]] std::string encoded(const std::string& content) const {
        std::string bytes{mark_};
        if (mark_.size() != 2) return bytes + content;
        const int first_shift = mark_ == little_endian_mark ? 0 : 8;
        for (const char16_t unit :
             boost::nowide::utf::convert_string<char16_t>(content.data(), content.data() + content.size()))
            bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
        return bytes;
    }

    File file_;
    std::string_view mark_;
    std::string ending_ = "\r\n";
};

/// Neighbouring lines.
struct ProfileSpan {
    using Iterator = Profile::Lines::iterator;
    ProfileSpan(Iterator from, Iterator to) : first{from}, last{to} {}
    ProfileSpan(Profile::Lines& all) : ProfileSpan{all.begin(), all.end()} {}
    [[nodiscard]] Iterator begin() const { return first; }
    [[nodiscard]] Iterator end() const { return last; }
    [[nodiscard]] bool empty() const { return first == last; }

    Iterator first;
    Iterator last;
};

Profile::Lines::iterator find_line(ProfileSpan lines, Profile::Kind kind, const std::string& name) {
    const std::wstring wanted = folded(trimmed(name));
    return std::ranges::find_if(
        lines, [&](const ProfileLine& line) { return line.kind == kind && folded(line.name) == wanted; });
}

/// From the heading to the next one; empty, at the end, if there is none. The first of a name counts.
ProfileSpan section_in(Profile::Lines& lines, const std::string& name) {
    const auto heading = find_line(lines, Profile::Kind::heading, name);
    if (heading == lines.end()) return {heading, heading};
    return {heading, std::ranges::find(heading + 1, lines.end(), Profile::Kind::heading, &ProfileLine::kind)};
}

ProfileSpan section_to_write(Profile& profile, const std::string& name) {
    if (section_in(profile.lines, name).empty()) {
        check(name.find(']') == name.npos);
        profile.lines.push_back(profile.new_line('[' + trimmed(name) + ']', Profile::Kind::heading));
    }
    return section_in(profile.lines, name);
}

std::optional<std::string> profile_value(const Text& text, const void* section, const void* key,
                                         const void* file) {
    auto lines = Profile::lines_of(text, file);
    const ProfileSpan within = section_in(lines, text.read(section));
    const auto entry = find_line(within, Profile::Kind::entry, text.read(key));
    if (entry == within.end() || !entry->value) {
        if (GetLastError() == ERROR_SUCCESS) SetLastError(ERROR_FILE_NOT_FOUND);
        return std::nullopt;
    }
    const std::string& value = *entry->value;
    const bool is_quoted =
        value.size() >= 2 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
    return is_quoted ? value.substr(1, value.size() - 2) : value;
}

/// Each item is terminated, and so is the list. One that is cut gives `size` - 2.
DWORD write_list(const Text& text, ProfileSpan lines, Profile::Kind kind, bool with_values, void* buffer,
                 DWORD size) {
    std::string list;
    for (const ProfileLine& line : lines) {
        if (line.kind != kind || line.name.empty()) continue;
        list += line.name + (with_values && line.value ? '=' + *line.value : "") + '\0';
    }
    if (size == 0) return 0;
    text.cut("", buffer, size);
    if (size > 1) text.terminate(buffer, 1);
    if (text.length(list) < size) return text.cut(list, buffer, size);
    for (DWORD at = text.cut(list, buffer, size - 1); at < size; ++at) text.terminate(buffer, at);
    SetLastError(ERROR_MORE_DATA);
    return std::max(size, 2U) - 2;
}

}  // namespace
}  // namespace mqport::win32

DWORD mqport_profile_string(size_t width, LPCVOID section, LPCVOID key, LPCVOID fallback, LPVOID buffer,
                            DWORD size, LPCVOID file) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        const Text text{width};
        if (!section || !key) {
            auto lines = Profile::lines_of(text, file);
            if (!section) return write_list(text, lines, Profile::Kind::heading, false, buffer, size);
            return write_list(text, section_in(lines, text.read(section)), Profile::Kind::entry, false,
                              buffer, size);
        }
        std::string otherwise = text.read(fallback);
        otherwise.erase(otherwise.find_last_not_of(' ') + 1);
        const std::string value = profile_value(text, section, key, file).value_or(otherwise);
        if (text.length(value) >= size) SetLastError(ERROR_MORE_DATA);
        return text.cut(value, buffer, size);
    });
}

UINT mqport_profile_number(size_t width, LPCVOID section, LPCVOID key, INT fallback, LPCVOID file) noexcept {
    using namespace mqport::win32;
    return win32_call(static_cast<UINT>(fallback), [&] {
        const std::string value = profile_value(Text{width}, section, key, file).value_or("");
        return static_cast<UINT>(
            value.empty() ? fallback : strtoll(value.c_str(), nullptr, value.starts_with("0x") ? 16 : 10));
    });
}

DWORD mqport_profile_section(size_t width, LPCVOID section, LPVOID buffer, DWORD size,
                             LPCVOID file) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        const Text text{width};
        auto lines = Profile::lines_of(text, file);
        return write_list(text, section_in(lines, text.read(section)), Profile::Kind::entry, true, buffer,
                          size);
    });
}

BOOL mqport_write_profile_string(size_t width, LPCVOID section, LPCVOID key, LPCVOID value,
                                 LPCVOID file) noexcept {
    using namespace mqport::win32;
    // With no section it only flushes a cache, and then too returns FALSE.
    if (!section) return mqport_fail(ERROR_FILE_NOT_FOUND);
    return succeeds([&] {
        const Text text{width};
        Profile profile{text, file, O_RDWR | O_CREAT};
        const std::string name = trimmed(text.read(key));
        const ProfileSpan within = key && value ? section_to_write(profile, text.read(section))
                                                : section_in(profile.lines, text.read(section));
        auto entry = find_line(within, Profile::Kind::entry, name);
        if (!key) {
            profile.lines.erase(within.begin(), within.end());
        } else if (!value) {
            if (entry != within.end()) profile.lines.erase(entry);
        } else if (entry != within.end()) {
            *entry = profile.new_line(entry->name + '=' + text.read(value), Profile::Kind::entry);
        } else {
            check(name.find('=') == name.npos);
            while (entry[-1].kind == Profile::Kind::other) --entry;
            profile.lines.insert(entry,
                                 profile.new_line(name + '=' + text.read(value), Profile::Kind::entry));
        }
        profile.save();
    });
}

BOOL mqport_write_profile_section(size_t width, LPCVOID section, LPCVOID entries, LPCVOID file) noexcept {
    using namespace mqport::win32;
    if (!section || !entries) return mqport_write_profile_string(width, section, nullptr, nullptr, file);
    return succeeds([&] {
        const Text text{width};
        Profile profile{text, file, O_RDWR | O_CREAT};
        const ProfileSpan within = section_to_write(profile, text.read(section));
        Profile::Lines added;
        for (std::string entry; !(entry = text.read(entries)).empty();) {
            added.push_back(profile.new_line(entry, Profile::Kind::entry));
            entries = text.skip(entries,
                                (text.is_wide() ? wcslen(static_cast<LPCWSTR>(entries)) : entry.size()) + 1);
        }
        profile.lines.insert(profile.lines.erase(within.begin() + 1, within.end()), added.begin(),
                             added.end());
        profile.save();
    });
}
