#include "lexer.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <sstream>
#include <string_view>

namespace mqport::idl {
namespace {

constexpr int max_include_depth = 32;

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '-' || c == '.';
}

class Scanner {
public:
    Scanner(std::string_view text, const std::string& path) : rest_{text}, where_{path} {}

    Token next() {
        skip_blanks_and_comments();
        if (rest_.empty()) return {Token::Kind::end, "", where_};
        if (rest_.front() == '"') return quoted();
        if (is_word_character(rest_.front())) {
            const auto length =
                std::find_if_not(rest_.begin(), rest_.end(), is_word_character) - rest_.begin();
            return {Token::Kind::word, take(length), where_};
        }
        if (std::string_view{"[](){}:;,*=#"}.find(rest_.front()) == std::string_view::npos) {
            throw Error{where_, "unexpected character '" + std::string{rest_.front()} + "'"};
        }
        return {Token::Kind::punctuation, take(1), where_};
    }

private:
    std::string take(std::size_t length) {
        std::string taken{rest_.substr(0, length)};
        rest_.remove_prefix(taken.size());
        where_.line += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
        return taken;
    }

    void skip_blanks_and_comments() {
        while (true) {
            take(rest_.find_first_not_of(" \t\r\n"));
            if (rest_.starts_with("//")) {
                take(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                const auto close = rest_.find("*/", 2);
                if (close == std::string_view::npos) throw Error{where_, "this comment has no end"};
                take(close + 2);
            } else {
                return;
            }
        }
    }

    Token quoted() {
        const auto close = rest_.find_first_of("\"\n", 1);
        if (close == std::string_view::npos || rest_[close] != '"') {
            throw Error{where_, "this string has no end"};
        }
        return {Token::Kind::string, take(close + 1).substr(1, close - 1), where_};
    }

    std::string_view rest_;
    Location where_;
};

/// Appends a file's tokens and returns its end token.
Token append_tokens(std::vector<Token>& tokens, const std::string& path, const Location& included_at,
                    const ReadFile& read, int depth) {
    if (depth > max_include_depth) throw Error{included_at, "includes nest too deeply; is there a cycle?"};
    const auto text = read(path);
    if (!text) throw Error{included_at, "cannot read '" + path + "'"};

    Scanner scanner{*text, path};
    while (true) {
        auto token = scanner.next();
        if (token.kind == Token::Kind::end) return token;
        if (token.kind != Token::Kind::punctuation || token.text != "#") {
            tokens.push_back(std::move(token));
            continue;
        }
        const auto directive = scanner.next();
        const auto name = scanner.next();
        if (directive.text != "include" || name.kind != Token::Kind::string) {
            throw Error{token.where, "the only directive is #include \"file\""};
        }
        const auto folder = path.substr(0, path.rfind('/') + 1);
        append_tokens(tokens, folder + name.text, token.where, read, depth + 1);
    }
}

}  // namespace

std::optional<std::string> read_file(const std::string& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) return std::nullopt;
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

std::vector<Token> tokenize(const std::string& path, const ReadFile& read) {
    std::vector<Token> tokens;
    auto end = append_tokens(tokens, path, Location{path}, read, 0);
    tokens.push_back(std::move(end));
    return tokens;
}

}  // namespace mqport::idl
