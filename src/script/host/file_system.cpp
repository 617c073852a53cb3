// Scripting.FileSystemObject, as far as text files go.
#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "host/host.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

namespace fs = std::filesystem;

constexpr LONG for_reading = 1;
constexpr LONG for_writing = 2;
constexpr LONG for_appending = 8;

/// Scripts write their paths with backslashes.
fs::path path_of(Args arguments) {
    std::string name = arguments.utf8(0);
    if (name.find('\0') != std::string::npos) arguments.refuse(0, "a name with no null character");
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::string quoted_path(const fs::path& path) { return quote(from_utf8(path.string())); }

fs::file_status status_of(const fs::path& path) {
    std::error_code ignored;
    return fs::status(path, ignored);
}

[[noreturn]] void fail_on_file(const fs::path& path, int cause) {
    if (cause == ENOENT && path.has_parent_path() && !fs::is_directory(status_of(path.parent_path())))
        fail(Fault::path_not_found, fmt::format("there is no folder {}.", quoted_path(path.parent_path())));
    const Fault fault = cause == ENOENT    ? Fault::file_not_found
                        : cause == EEXIST  ? Fault::file_exists
                        : cause == ENOTDIR ? Fault::path_not_found
                        : cause == EACCES || cause == EPERM || cause == EISDIR || cause == EROFS
                            ? Fault::permission
                            : Fault::device;
    fail(fault, fmt::format("{}: {}.", quoted_path(path), std::generic_category().message(cause)));
}

std::shared_ptr<std::FILE> open_file(const fs::path& path, const char* mode) {
    if (fs::is_directory(status_of(path))) fail_on_file(path, EISDIR);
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

void delete_file(const fs::path& path) {
    if (fs::is_directory(status_of(path))) fail_on_file(path, EISDIR);
    if (std::remove(path.c_str()) == 0) return;
    const int cause = errno;
    if (path.filename().string().find_first_of("*?") != std::string::npos)
        unsupported("A wildcard in DeleteFile", "Name each file.");
    fail_on_file(path, cause);
}

class FileSystem final : public TableObject<FileSystem> {
public:
    explicit FileSystem(std::string encoding)
        : TableObject{{.name = "FileSystemObject",
                       .left_out =
                           "BuildPath CopyFile CopyFolder CreateFolder DeleteFolder DriveExists Drives "
                           "GetAbsolutePathName GetBaseName GetDrive GetDriveName GetExtensionName GetFile "
                           "GetFileName GetFileVersion GetFolder GetParentFolderName GetSpecialFolder "
                           "GetStandardStream GetTempName MoveFile MoveFolder"}},
          encoding_{std::move(encoding)} {}

    static Members members() {
        using Self = FileSystem&;
        static constexpr Member<FileSystem> table[] = {
            {"OpenTextFile", "FileName IOMode? Create? Format?",
             [](Self f, Args a) { return f.open_text_file(a); }},
            {"CreateTextFile", "FileName Overwrite? Unicode?",
             [](Self f, Args a) {
                 const bool is_unicode = a.flag(2, false);
                 return open_for_writing(path_of(a), a.flag(1, true) ? "wb" : "wbx", f.encoding(is_unicode),
                                         is_unicode);
             }},
            {"FileExists", "FileSpec",
             [](Self, Args a) {
                 const fs::file_status status = status_of(path_of(a));
                 return fs::exists(status) && !fs::is_directory(status);
             }},
            {"FolderExists", "FolderSpec",
             [](Self, Args a) { return fs::is_directory(status_of(path_of(a))); }},
            {"DeleteFile", "FileSpec Force?", [](Self, Args a) { delete_file(path_of(a)); }},
        };
        return table;
    }

private:
    [[nodiscard]] std::string encoding(bool is_unicode) const { return is_unicode ? "UTF-16LE" : encoding_; }

    [[nodiscard]] Value open_text_file(Args arguments) const {
        const fs::path path = path_of(arguments);
        const LONG mode = arguments.whole(1, for_reading);
        if (mode != for_reading && mode != for_writing && mode != for_appending)
            arguments.refuse(1, "1, 2 or 8");
        const bool is_unicode = arguments.within(3, -2, 0) == -1;
        if (!fs::exists(status_of(path))) open_file(path, arguments.flag(2, false) ? "ab" : "rb");
        if (mode == for_reading) return open_for_reading(path, encoding(is_unicode));
        return open_for_writing(path, mode == for_writing ? "wb" : "ab", encoding(is_unicode), is_unicode);
    }

    std::string encoding_;
};

}  // namespace

Value make_file_system(const Host& host) { return make_object<FileSystem>(host.script.encoding); }

}  // namespace mqport::script
