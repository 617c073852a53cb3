#include "outputs.hpp"

namespace mqport::compiler {
namespace {

std::string for_make(std::string_view path) {
    return replace_all(replace_all(replace_all(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

std::string for_line_marker(std::string_view path) {
    const auto literal = as_literal(path);
    return literal.substr(1, literal.size() - 2);
}

/// Each copy is alone in a numbered folder, and has its original's name.
std::string restore(std::string_view text, const std::deque<Copy>& copies,
                    std::string (*escape)(std::string_view)) {
    const auto root = escape(copies[0].path.parent_path().parent_path().string() + '/');
    std::string result;
    for (auto at = text.find(root); at != nowhere; at = text.find(root)) {
        const auto number = at + root.size();
        const auto slash = text.find('/', number);
        if (slash == nowhere) break;
        const auto& copy = copies.at(std::stoul(std::string{text.substr(number, slash - number)}));
        result.append(text.substr(0, at)).append(escape((copy.original.parent_path() / "").string()));
        text.remove_prefix(slash + 1);
    }
    return result.append(text);
}

void restore_file(const fs::path& path, const std::deque<Copy>& copies,
                  std::string (*escape)(std::string_view)) {
    if (!is_file(path)) return;
    const auto text = read_file(path);
    if (const auto restored = restore(text, copies, escape); restored != text) write_file(path, restored);
}

bool lists_dependencies(const Arguments& arguments) {
    return arguments.has({"-M", "-MM"}) || arguments.value_of("-MF") == "-";
}

}  // namespace

Words prefix_maps(const std::deque<Copy>& copies) {
    Words flags;
    for (const auto& copy : copies) {
        flags.push_back("-ffile-prefix-map=" + copy.path.parent_path().string() +
                        "/=" + (copy.original.parent_path() / "").string());
    }
    return flags;
}

bool prints_paths(const Arguments& arguments) {
    return arguments.has({"-E"}) || lists_dependencies(arguments);
}

std::string restore_printed(std::string_view text, const Arguments& arguments,
                            const std::deque<Copy>& copies) {
    return restore(text, copies, lists_dependencies(arguments) ? for_make : for_line_marker);
}

void restore_written(const Arguments& arguments, const std::deque<Copy>& copies) {
    const fs::path output = arguments.value_of("-o");
    if (prints_paths(arguments))
        restore_file(output, copies, lists_dependencies(arguments) ? for_make : for_line_marker);
    for (const char* option : {"-MF", "-Wp,-MD,", "-Wp,-MMD,"})
        restore_file(arguments.value_of(option), copies, for_make);
    if (!arguments.has({"-MD", "-MMD"})) return;

    // Without -MF the name comes from the output or the source, and g++ joins the two when it also links.
    restore_file(fs::path{output}.replace_extension(".d"), copies, for_make);
    for (const auto& argument : arguments.all) {
        if (argument.kind != Argument::Kind::source) continue;
        const auto name = fs::path{argument.value}.stem().string() + ".d";
        for (const auto& prefix : {std::string{}, std::string{"a-"}, output.string() + '-'})
            restore_file(prefix + name, copies, for_make);
    }
}

}  // namespace mqport::compiler
