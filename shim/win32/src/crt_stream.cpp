// fopen, with Windows's modes.
#include <mqport/crt_file.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/nowide/utf/convert.hpp>

#include "text.hpp"

namespace mqport::crt {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view utf16_mark = "\xFF\xFE";

struct StreamMode {
    explicit StreamMode(std::string text) {
        std::erase(text, ' ');
        const std::size_t comma = text.find(',');
        if (comma != text.npos) {
            const auto is = [&](const char* name) { return strcasecmp(text.c_str() + comma, name) == 0; };
            is_utf16 = is(",ccs=UTF-16LE");
            has_encoding = is_utf16 || is(",ccs=UTF-8") || is(",ccs=UNICODE");
            is_valid = has_encoding;
        }
        for (const char letter : text.substr(0, comma)) {
            if (letter == 'D') is_temporary = true;
            if (letter == 'b') is_text = false;
            if (letter == 'N') native += 'e';
            // The rest are hints to Windows's cache, and `c` means something else to glibc.
            if (std::string_view{"rwa+xem"}.find(letter) != std::string_view::npos) native += letter;
        }
        only_reads = native.starts_with('r') && native.find('+') == native.npos;
    }

    std::string native;
    bool is_valid = true, is_text = true, is_temporary = false, only_reads = false;
    bool has_encoding = false, is_utf16 = false;
};

struct StreamCloser {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using OwnedStream = std::unique_ptr<std::FILE, StreamCloser>;

/// The start of a regular file. Reading a pipe or a device would take its data away.
std::string first_block(const char* path) {
    struct stat status {};
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return {};
    const OwnedStream file{std::fopen(path, "re")};
    std::string block(4096, '\0');
    block.resize(file ? std::fread(block.data(), 1, block.size(), file.get()) : 0);
    return block;
}

/// Copies the rest of `from` as UTF-8, with "\n" for "\r\n".
bool copy_as_plain_text(std::FILE* from, bool is_utf16, std::FILE* to) {
    std::string text;
    std::u16string units;
    for (bool more = true; more;) {
        char block[4096];
        const std::size_t size = std::fread(block, 1, sizeof block, from);
        more = size == sizeof block;
        if (is_utf16) {
            for (std::size_t i = 0; i + 1 < size; i += 2) {
                units += static_cast<char16_t>((block[i] & 0xFF) | (block[i + 1] & 0xFF) << 8);
            }
            const std::size_t whole =
                units.size() - (more && detail::is_high_surrogate(units.back()) ? 1 : 0);
            text += boost::nowide::utf::convert_string<char>(units.data(), units.data() + whole);
            units.erase(0, whole);
        } else {
            text.append(block, size);
        }
        const std::size_t ready = text.size() - (more && text.ends_with('\r') ? 1 : 0);
        for (std::size_t i = 0; i < ready; ++i) {
            if (text[i] != '\r' || text[i + 1] != '\n') putc_unlocked(text[i], to);
        }
        text.erase(0, ready);
    }
    return !std::ferror(from) && std::fflush(to) == 0 && !std::ferror(to);
}

/// Makes a stream that has read nothing yet read a converted copy of its file.
bool read_converted(std::FILE* stream, const char* path, long mark_size, bool is_utf16) {
    const OwnedStream original{std::fopen(path, "re")};
    const OwnedStream copy{original ? std::tmpfile() : nullptr};
    return copy && std::fseek(original.get(), mark_size, SEEK_SET) == 0 &&
           copy_as_plain_text(original.get(), is_utf16, copy.get()) &&
           lseek(fileno(copy.get()), 0, SEEK_SET) == 0 && dup2(fileno(copy.get()), fileno(stream)) >= 0;
}

bool prepare_text(std::FILE* stream, const char* path, const StreamMode& mode) {
    if (!mode.has_encoding && !(mode.only_reads && mode.is_text)) return true;
    const std::string start = first_block(path);
    const bool marked_utf8 = mode.has_encoding && start.starts_with(utf8_mark);
    const bool marked_utf16 = mode.has_encoding && start.starts_with(utf16_mark);
    const bool is_utf16 = marked_utf16 || (mode.is_utf16 && !marked_utf8 && !start.empty());
    const long mark_size = marked_utf8 ? 3 : marked_utf16 ? 2 : 0;
    if (mode.only_reads) {
        const bool is_plain = !is_utf16 && !marked_utf8 && start.find("\r\n") == start.npos;
        return is_plain || read_converted(stream, path, mark_size, is_utf16);
    }
    if (is_utf16) {
        // Adding UTF-8 would spoil the file.
        errno = EILSEQ;
        return false;
    }
    if (marked_utf8) return std::fseek(stream, mark_size, SEEK_SET) == 0;
    struct stat status {};
    const bool is_new = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
    return !is_new || (std::fputs(utf8_mark.data(), stream) >= 0 && std::fflush(stream) == 0);
}

}  // namespace
}  // namespace mqport::crt

errno_t mqport_open_stream(FILE** to, int wide, const void* path, const void* mode, FILE* reused) noexcept {
    using namespace mqport::crt;
    return errno_call("fopen", [&] {
        require(to != nullptr, "the result is null");
        *to = nullptr;
        const StreamMode parsed{utf8_of(wide, mode)};
        if (!parsed.is_valid || !(path || reused)) return errno = EINVAL;
        mqport_path_buffer native;
        mqport_native_path(native, wide, path);
        const char* const letters = parsed.native.c_str();
        FILE* const stream =
            reused ? std::freopen(path ? native : nullptr, letters, reused) : std::fopen(native, letters);
        if (!stream) return errno;
        OwnedStream owner{reused ? nullptr : stream};
        if (path && !prepare_text(stream, native, parsed)) return errno;
        if (parsed.is_temporary) unlink(native);
        *to = reused ? reused : owner.release();
        return 0;
    });
}
