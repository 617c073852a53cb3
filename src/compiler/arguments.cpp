#include "arguments.hpp"

#include <set>
#include <stdexcept>

#include "encoding.hpp"

namespace mqport::compiler {
namespace {

void expand_response_files(const Words& words, Words& expanded, int depth) {
    if (depth > 32) throw std::runtime_error{"response files are nested more than 32 deep"};
    for (const auto& word : words) {
        if (!word.starts_with('@') || !is_file(word.substr(1))) {
            expanded.push_back(word);
            continue;
        }
        const auto bytes = read_file(word.substr(1));
        const auto decoded = decode(bytes, "UTF-8");
        expand_response_files(split_words(decoded.fault.empty() ? decoded.text : bytes), expanded, depth + 1);
    }
}

/// An option whose value is the next word, so that it must not be taken for an input.
bool takes_next_word(std::string_view word) {
    return is_any(word, {"-o",
                         "-x",
                         "-I",
                         "-D",
                         "-U",
                         "-L",
                         "-l",
                         "-B",
                         "-T",
                         "-u",
                         "-z",
                         "-e",
                         "-MF",
                         "-MT",
                         "-MQ",
                         "-MJ",
                         "-include",
                         "-include-pch",
                         "-imacros",
                         "-iquote",
                         "-isystem",
                         "-idirafter",
                         "-isysroot",
                         "-iprefix",
                         "-iwithprefix",
                         "-iwithprefixbefore",
                         "-Xlinker",
                         "-Xassembler",
                         "-Xpreprocessor",
                         "-Xclang",
                         "-mllvm",
                         "-target",
                         "-arch",
                         "--sysroot",
                         "--param",
                         "-aux-info",
                         "-dumpbase",
                         "-dumpbase-ext",
                         "-dumpdir",
                         "--serialize-diagnostics"});
}

Argument read_option(const Words& words, std::size_t& i) {
    const auto& word = words[i];
    if (takes_next_word(word)) {
        if (++i == words.size()) throw std::runtime_error{word + " needs a value"};
        return {Argument::Kind::option, {word, words[i]}, word, words[i], {}};
    }
    for (const std::string option : {"-o", "-x", "-I", "-D", "-MF", "-iquote", "-isystem", "-idirafter",
                                     "-include", "-std=", "-finput-charset=", "-Wp,-MD,", "-Wp,-MMD,"}) {
        if (word.starts_with(option))
            return {Argument::Kind::option, {word}, option, word.substr(option.size()), {}};
    }
    return {Argument::Kind::option, {word}, {}, {}, {}};
}

/// "c", "c++", or nothing for an input that is not adapted.
std::string language_of(const fs::path& path, std::string_view stated, bool is_cpp_driver) {
    if (is_any(stated, {"c", "c-header"})) return "c";
    if (is_any(stated, {"c++", "c++-header"})) return "c++";
    if (stated != "none") return {};
    const auto extension = lower_case(path.extension().string());
    if (is_any(extension, {".cpp", ".cxx", ".cc", ".c++", ".hpp"})) return "c++";
    if (is_any(extension, {".c", ".h"}) || path == "-") return is_cpp_driver ? "c++" : "c";
    return {};
}

}  // namespace

bool Arguments::has(Argument::Kind kind) const {
    return std::any_of(all.begin(), all.end(), [&](const Argument& one) { return one.kind == kind; });
}

bool Arguments::has(std::initializer_list<std::string_view> flags) const {
    return std::any_of(all.begin(), all.end(),
                       [&](const Argument& one) { return is_any(one.words[0], flags); });
}

std::string Arguments::value_of(std::string_view option) const {
    const auto last =
        std::find_if(all.rbegin(), all.rend(), [&](const Argument& one) { return one.option == option; });
    return last == all.rend() ? "" : last->value;
}

Arguments read_arguments(const Words& words, bool is_cpp_driver) {
    Words expanded;
    expand_response_files(words, expanded, 0);
    if (expanded.empty())
        throw std::runtime_error{
            "no input files. Give the compiler's own arguments, as in: client.cpp -o client"};

    Arguments result;
    std::size_t i = 0;
    if (expanded[0] == "--launch") {
        for (i = 1; i < expanded.size() && !expanded[i].starts_with('-'); ++i)
            result.launched.push_back(expanded[i]);
        if (result.launched.empty()) throw std::runtime_error{"--launch needs a compiler"};
    }
    std::string stated = "none";
    std::set<std::string> languages;
    for (; i < expanded.size(); ++i) {
        const auto& word = expanded[i];
        if (word == "--explain") {
            result.explains = true;
        } else if (word == "--keep-long") {
            result.dialect.keeps_long = true;
        } else if (word.starts_with('-') && word != "-") {
            auto option = read_option(expanded, i);
            if (option.option == "-x") stated = option.value;
            if (option.option == "-finput-charset=") {
                // The copies are UTF-8, and so are the libraries' headers.
                result.dialect.charset = option.value;
            } else {
                result.all.push_back(std::move(option));
            }
        } else if (const auto language = language_of(word, stated, is_cpp_driver); language.empty()) {
            result.all.push_back({Argument::Kind::other_input, {word}, {}, word, {}});
        } else {
            const auto extension = fs::path{word}.extension().string();
            const bool is_misread = stated == "none" && (extension != lower_case(extension) || word == "-");
            result.all.push_back({Argument::Kind::source, {word}, {}, word, is_misread ? language : ""});
            languages.insert(language);
        }
    }
    if (languages.size() > 1)
        throw std::runtime_error{"C and C++ need different flags: compile them in separate commands"};
    result.dialect.is_cpp = !languages.contains("c");
    decode("", result.dialect.charset);  // Refuses a code page that does not exist.
    return result;
}

}  // namespace mqport::compiler
