// Splits IDL text into tokens, following #include lines.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace mqport::idl {

struct Location {
    std::string file;
    int line = 1;
};

/// Reads "file:line: error: message", as compilers print it.
class Error : public std::runtime_error {
public:
    Error(const Location& where, const std::string& message)
        : std::runtime_error{where.file + ":" + std::to_string(where.line) + ": error: " + message} {}
};

struct Token {
    // A word is a name, a number, a version or a UUID: the parser knows which to expect.
    enum class Kind { word, string, punctuation, end };
    Kind kind = Kind::end;
    std::string text;
    Location where;
};

/// Gives a file's text, or nothing if it cannot be read.
using ReadFile = std::function<std::optional<std::string>(const std::string& path)>;

/// The ReadFile that reads the disk.
std::optional<std::string> read_file(const std::string& path);

/// The last token is always Kind::end. Throws Error.
std::vector<Token> tokenize(const std::string& path, const ReadFile& read);

}  // namespace mqport::idl
