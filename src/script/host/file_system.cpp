// Scripting.FileSystemObject.
#include "host/files.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

/// A path as text, in two parts. Either slash divides, and those at the end do not count.
struct PathParts {
    explicit PathParts(std::string path) {
        path.erase(path.find_last_not_of("/\\") + 1);
        const std::size_t start = path.find_last_of("/\\") + 1;
        name = path.substr(start);
        parent = path.substr(0, start);
        // A root keeps its slash.
        const std::size_t end = parent.find_last_not_of("/\\") + 1;
        const bool is_root = end == 0 || (end == 2 && parent[1] == ':');
        if (!is_root) parent.erase(end);
        if (start == 0 && name.size() == 2 && name[1] == ':') name.clear();
    }

    [[nodiscard]] std::string base() const { return name.substr(0, name.rfind('.')); }
    [[nodiscard]] std::string extension() const {
        return name.substr(std::min(base().size() + 1, name.size()));
    }

    std::string parent;
    std::string name;
};

/// Joins with the kind of slash that the path has, and otherwise with `/`, which commands understand too.
std::string build_path(const std::string& path, const std::string& name) {
    if (path.empty() || name.empty()) return path + name;
    const std::size_t slash = path.find_last_of("/\\");
    const std::string rest = name.substr(std::min(name.find_first_not_of("/\\"), name.size()));
    if (slash == path.size() - 1) return path + rest;
    return path + (slash == std::string::npos ? '/' : path[slash]) + rest;
}

class FileSystem final : public TableObject<FileSystem> {
public:
    explicit FileSystem(const Host& host)
        : TableObject{{.name = "FileSystemObject",
                       .left_out = "DriveExists Drives GetDrive GetDriveName GetFileVersion"}},
          host_{host} {}

    static Members members() {
        using Self = FileSystem&;
        using enum PathKind;
        static constexpr Member<FileSystem> table[] = {
            {"OpenTextFile", "FileName IOMode? Create? Format?",
             [](Self f, Args a) { return open_text_file(f.host_, f.path(a), a.flag(2, false), a, 1, 3); }},
            {"CreateTextFile", "FileName Overwrite? Unicode?",
             [](Self f, Args a) { return create_text_file(f.host_, f.path(a), a, 1); }},
            {"CreateFolder", "Path",
             [](Self f, Args a) { return make_entry(f.host_, folder, create_folder(f.path(a))); }},
            {"FileExists", "FileSpec", [](Self f, Args a) { return f.has(file, a); }},
            {"FolderExists", "FolderSpec", [](Self f, Args a) { return f.has(folder, a); }},
            {"GetFile", "FilePath", [](Self f, Args a) { return make_entry(f.host_, file, f.path(a)); }},
            {"GetFolder", "FolderPath",
             [](Self f, Args a) { return make_entry(f.host_, folder, f.path(a)); }},
            {"CopyFile", "Source Destination OverWriteFiles?", [](Self f, Args a) { f.copy(file, a); }},
            {"CopyFolder", "Source Destination OverWriteFiles?", [](Self f, Args a) { f.copy(folder, a); }},
            {"MoveFile", "Source Destination", [](Self f, Args a) { f.move(file, a); }},
            {"MoveFolder", "Source Destination", [](Self f, Args a) { f.move(folder, a); }},
            {"DeleteFile", "FileSpec Force?", [](Self f, Args a) { f.remove(file, a); }},
            {"DeleteFolder", "FolderSpec Force?", [](Self f, Args a) { f.remove(folder, a); }},
            {"BuildPath", "Path Name", [](Self, Args a) { return build_path(a.utf8(0), a.utf8(1)); }},
            {"GetParentFolderName", "Path", [](Self, Args a) { return PathParts{a.utf8(0)}.parent; }},
            {"GetFileName", "Path", [](Self, Args a) { return PathParts{a.utf8(0)}.name; }},
            {"GetBaseName", "Path", [](Self, Args a) { return PathParts{a.utf8(0)}.base(); }},
            {"GetExtensionName", "Path", [](Self, Args a) { return PathParts{a.utf8(0)}.extension(); }},
            {"GetAbsolutePathName", "Path", [](Self f, Args a) { return f.path(a).string(); }},
            {"GetTempName", "", [](Self, Args) { return temporary_name(); }},
            {"GetSpecialFolder", "SpecialFolder",
             [](Self f, Args a) {
                 if (a.within(0, 0, 2) != 2)
                     unsupported("A folder of Windows itself", "2 is the temporary folder.");
                 return make_entry(f.host_, folder, temporary_folder(f.host_));
             }},
            {"GetStandardStream", "StandardStreamType Unicode?",
             [](Self f, Args a) {
                 if (a.flag(1, false))
                     unsupported("A standard stream in UTF-16", "Leave Unicode out, for UTF-8.");
                 return make_standard_stream(f.host_, a.within(0, 0, 2));
             }},
        };
        return table;
    }

private:
    [[nodiscard]] fs::path path(Args a) const { return path_of(host_.folder, a); }
    [[nodiscard]] bool has(PathKind kind, Args a) const {
        return !problem_with_path(a, 0) && is_there(kind, path(a));
    }

    // As on Windows, these stop at the first failure and undo nothing.
    void copy(PathKind kind, Args a) const {
        const bool are_many = is_pattern(path(a));
        for (const fs::path& each : matches_of(kind, path(a)))
            copy_entry(each, destination_of(host_, each, a, 1, are_many), a.flag(2, true));
    }
    void move(PathKind kind, Args a) const {
        const bool are_many = is_pattern(path(a));
        for (const fs::path& each : matches_of(kind, path(a)))
            move_entry(each, destination_of(host_, each, a, 1, are_many), fs::path{slashed(a, 1)}.filename());
    }
    void remove(PathKind kind, Args a) const {
        // That is what `folder & "\" & name` gives when the name is empty.
        if (slashed(a, 0).ends_with('/'))
            fail(Fault::path_not_found, "to be deleted, a path must not end with a slash.");
        for (const fs::path& each : matches_of(kind, path(a))) delete_entry(host_, each, a.flag(1, false));
    }

    const Host& host_;
};

}  // namespace

Value make_file_system(const Host& host) { return make_object<FileSystem>(host); }

}  // namespace mqport::script
