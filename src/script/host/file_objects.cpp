// File and Folder, and their collections.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>

#include "host/files.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

fs::path plain_name(const Value& value) {
    const std::string name = to_utf8(to_text(value).view());
    if (name.empty() || name == "." || name == ".." || name.find_first_of("/\\\0", 0, 3) != std::string::npos)
        fail(Fault::invalid_argument, describe(value) + " is not a name within a folder.");
    return name;
}

Value entry_object(const Host& host, PathKind kind, const fs::path& path);

class FolderContents final : public TableObject<FolderContents> {
public:
    FolderContents(const Host& host, PathKind kind, fs::path folder)
        : TableObject{{kind == PathKind::file ? "Files" : "Folders", true}},
          host_{host},
          kind_{kind},
          folder_{std::move(folder)} {}

    static Members members() {
        using Self = FolderContents&;
        static constexpr Member<FolderContents> table[] = {
            {"Item", "Key", [](Self c, Args a) { return make_entry(c.host_, c.kind_, c.path(a)); }},
            {"Count", "", [](Self c, Args) { return Value::count(entries_of(c.kind_, c.folder_).size()); }},
            {"Add", "Name",
             [](Self c, Args a) {
                 if (c.kind_ == PathKind::file) fail(Fault::no_member, "Files.Add does not exist.");
                 return make_entry(c.host_, c.kind_, create_folder(c.path(a)));
             }},
            {"_NewEnum", "",
             [](Self c, Args) {
                 std::vector<Value> items;
                 for (const fs::path& each : entries_of(c.kind_, c.folder_))
                     items.push_back(entry_object(c.host_, c.kind_, each));
                 return Array{std::move(items)};
             }},
        };
        return table;
    }

private:
    [[nodiscard]] fs::path path(Args a) const { return path_in(folder_, plain_name(a[0])); }

    const Host& host_;
    PathKind kind_;
    fs::path folder_;
};

class FileOrFolder final : public TableObject<FileOrFolder> {
public:
    FileOrFolder(const Host& host, PathKind kind, fs::path path)
        : TableObject{{kind == PathKind::file ? "File" : "Folder", true, "Drive ShortName ShortPath Type"}},
          host_{host},
          kind_{kind},
          path_{std::move(path)} {}

    static Members members() {
        using Self = FileOrFolder&;
        using enum PathKind;
        static constexpr Member<FileOrFolder> table[] = {
            {"Path", "", [](Self e, Args) { return e.path_.string(); }},
            {"Name", "", [](Self e, Args) { return e.path_.filename().string(); },
             [](Self e, Args, const Value& value) {
                 const fs::path name = plain_name(value);
                 e.path_ = move_entry(e.found(), path_in(e.path_.parent_path(), name), name);
             }},
            {"ParentFolder", "",
             [](Self e, Args) {
                 return e.path_.has_filename() ? make_entry(e.host_, folder, e.path_.parent_path())
                                               : Value::nothing();
             }},
            {"Size", "", [](Self e, Args) { return e.size(); }},
            {"Attributes", "", [](Self e, Args) { return e.attributes(); },
             [](Self e, Args, const Value& value) { e.set_attributes(to_long(value)); }},
            {"DateCreated", "", [](Self e, Args) { return e.date(STATX_BTIME, &Facts::stx_btime); }},
            {"DateLastAccessed", "", [](Self e, Args) { return e.date(STATX_ATIME, &Facts::stx_atime); }},
            {"DateLastModified", "", [](Self e, Args) { return e.date(STATX_MTIME, &Facts::stx_mtime); }},
            {"Copy", "Destination OverWriteFiles?",
             [](Self e, Args a) {
                 copy_entry(e.found(), destination_of(e.host_, e.path_, a, 0), a.flag(1, true));
             }},
            {"Move", "Destination",
             [](Self e, Args a) {
                 e.path_ = move_entry(e.found(), destination_of(e.host_, e.path_, a, 0),
                                      fs::path{slashed(a, 0)}.filename());
             }},
            {"Delete", "Force?", [](Self e, Args a) { delete_entry(e.host_, e.found(), a.flag(0, false)); }},
            {"OpenAsTextStream", "IOMode? Format?",
             [](Self e, Args a) { return open_text_file(e.host_, e.as(file), false, a, 0, 1); }},
            {"CreateTextFile", "FileName Overwrite? Unicode?",
             [](Self e, Args a) { return create_text_file(e.host_, path_of(e.as(folder), a), a, 1); }},
            {"IsRootFolder", "", [](Self e, Args) { return !e.as(folder).has_filename(); }},
            {"Files", "Key?", [](Self e, Args a) { return e.contents(file, a); }},
            {"SubFolders", "Key?", [](Self e, Args a) { return e.contents(folder, a); }},
        };
        return table;
    }

private:
    using Facts = struct statx;
    static constexpr LONG read_only = 1, hidden = 2, system = 4, directory = 16, alias = 1024;

    [[nodiscard]] fs::path found() const { return existing(kind_, path_); }

    /// For a member that only one kind has.
    [[nodiscard]] const fs::path& as(PathKind kind) const {
        if (kind != kind_) fail(Fault::no_member, fmt::format("a {} does not have it.", name()));
        return path_;
    }

    [[nodiscard]] Value contents(PathKind kind, Args a) const {
        return whole_or_item(make_object<FolderContents>(host_, kind, as(PathKind::folder)), a);
    }

    [[nodiscard]] Facts facts() const {
        Facts result{};
        if (statx(AT_FDCWD, found().c_str(), 0, STATX_BASIC_STATS | STATX_BTIME, &result) != 0)
            fail_on_file(path_, errno);
        return result;
    }

    [[nodiscard]] Value date(unsigned kept, statx_timestamp Facts::*time) const {
        const Facts known = facts();
        if (!(known.stx_mask & kept))
            unsupported("A date that the file system does not keep", "Use DateLastModified.");
        return local_date(std::chrono::system_clock::from_time_t((known.*time).tv_sec));
    }

    [[nodiscard]] Value size() const {
        std::uintmax_t bytes = kind_ == PathKind::file ? facts().stx_size : 0;
        on_disk(found(), [&] {
            if (kind_ == PathKind::file) return;
            for (const auto& each : fs::recursive_directory_iterator{path_}) {
                if (!each.is_symlink() && each.is_regular_file()) bytes += each.file_size();
            }
        });
        return bytes <= INT32_MAX ? Value::count(bytes) : Value{static_cast<double>(bytes)};
    }

    [[nodiscard]] LONG attributes() const {
        std::error_code ignored;
        return (facts().stx_mode & S_IWUSR ? 0 : read_only) |
               (path_.filename().native().starts_with('.') ? hidden : 0) |
               (kind_ == PathKind::folder ? directory : 0) | (fs::is_symlink(path_, ignored) ? alias : 0);
    }

    void set_attributes(LONG wanted) const {
        const LONG changed = wanted ^ attributes();
        constexpr LONG archive = 32;
        if (changed & (hidden | system | archive))
            unsupported("Changing an attribute other than ReadOnly", "Leave the others as they are.");
        if (!(changed & read_only)) return;
        using enum fs::perms;
        on_disk(path_, [&] {
            if (wanted & read_only)
                return fs::permissions(path_, owner_write | group_write | others_write,
                                       fs::perm_options::remove);
            fs::permissions(path_, owner_write, fs::perm_options::add);
        });
    }

    const Host& host_;
    PathKind kind_;
    fs::path path_;
};

/// Without looking, since another program may take a file while its folder is being listed.
Value entry_object(const Host& host, PathKind kind, const fs::path& path) {
    return make_object<FileOrFolder>(host, kind, path);
}

}  // namespace

Value make_entry(const Host& host, PathKind kind, const fs::path& path) {
    return entry_object(host, kind, existing(kind, path));
}

}  // namespace mqport::script
