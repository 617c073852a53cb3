// Opening a file as a TextStream.
#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "host/files.hpp"

namespace mqport::script {
namespace {

constexpr LONG for_reading = 1;
constexpr LONG for_writing = 2;
constexpr LONG for_appending = 8;

std::shared_ptr<std::FILE> open_file(const fs::path& path, const char* mode) {
    if (is_there(PathKind::folder, path)) fail_on_file(path, EISDIR);
    std::FILE* const file = std::fopen(path.c_str(), mode);
    if (!file) fail_on_file(path, errno);
    // Unbuffered, so that a full disk fails the Write that meets it.
    std::setvbuf(file, nullptr, _IONBF, 0);
    return {file, [](std::FILE* open) { std::fclose(open); }};
}

Value open_for_reading(const fs::path& path, const std::string& encoding) {
    const auto source = [path, file = open_file(path, "rb")] {
        std::string bytes(std::size_t{16} << 10, '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        if (std::ferror(file.get())) fail_on_file(path, errno);
        return bytes;
    };
    return make_text_stream(std::make_shared<TextReader>(
        quoted_path(path), source, Decoder{encoding, "Name its code page with --encoding."}));
}

Value open_for_writing(const fs::path& path, const char* mode, const std::string& encoding, bool is_unicode) {
    const auto file = open_file(path, mode);
    TextWriter writer = [path, file, encoder = Encoder{encoding}](std::wstring_view text) mutable {
        const auto bytes = encoder.encode(text);
        if (!bytes) {
            fail(Fault::invalid_argument,
                 fmt::format("the encoding of {} cannot hold {}. Open the file as Unicode.",
                             quoted_path(path), quote(text)));
        }
        if (std::fwrite(bytes->data(), 1, bytes->size(), file.get()) != bytes->size())
            fail_on_file(path, errno);
    };
    if (std::error_code ignored; is_unicode && fs::file_size(path, ignored) == 0) writer(L"\uFEFF");
    return make_text_stream(nullptr, std::move(writer));
}

std::string file_encoding(const Host& host, bool is_unicode) {
    return is_unicode ? "UTF-16LE" : host.script.encoding;
}

}  // namespace

Value create_text_file(const Host& host, const fs::path& path, Args arguments, std::size_t first) {
    const bool is_unicode = arguments.flag(first + 1, false);
    return open_for_writing(path, arguments.flag(first, true) ? "wb" : "wbx", file_encoding(host, is_unicode),
                            is_unicode);
}

Value open_text_file(const Host& host, const fs::path& path, bool may_create, Args arguments,
                     std::size_t mode, std::size_t format) {
    const LONG purpose = arguments.whole(mode, for_reading);
    if (purpose != for_reading && purpose != for_writing && purpose != for_appending)
        arguments.refuse(mode, "1, 2 or 8");
    const bool is_unicode = arguments.within(format, -2, 0) == -1;
    const std::string encoding = file_encoding(host, is_unicode);
    if (!is_there(PathKind::file, path)) open_file(path, may_create ? "ab" : "rb");
    if (purpose == for_reading) return open_for_reading(path, encoding);
    return open_for_writing(path, purpose == for_writing ? "wb" : "ab", encoding, is_unicode);
}

}  // namespace mqport::script
