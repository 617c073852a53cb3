#include "source.hpp"

#include <cctype>

#include "text.hpp"

namespace mqport::compiler {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) || c == '_' || c == '$' || byte >= 0x80;
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_{text} {}

    bool at_end() const { return at_ >= text_.size(); }
    const char* position() const { return text_.data() + at_; }
    std::size_t line() const { return line_; }

    /// Skips blanks and comments. False at the end of a line.
    bool has_token() {
        while (!at_end() && peek() != '\n') {
            if (sees("\\\n")) {
                advance(2);
            } else if (sees("/*")) {
                advance(2);
                skip_past("*/");
            } else if (sees("//")) {
                while (!at_end() && peek() != '\n') advance(sees("\\\n") ? 2 : 1);
            } else if (std::isspace(static_cast<unsigned char>(peek()))) {
                advance(1);
            } else {
                return true;
            }
        }
        return false;
    }

    void end_line() { advance(1); }

    Token next(bool header_may_follow = false) {
        const auto start = at_;
        const auto first_line = line_;
        const auto kind = header_may_follow && (peek() == '"' || peek() == '<') ? header_name() : ordinary();
        return {kind, text_.substr(start, at_ - start), first_line};
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    bool sees(std::string_view text) const { return text_.substr(at_).starts_with(text); }
    void advance(std::size_t count) {
        for (; count != 0 && !at_end(); --count) line_ += text_[at_++] == '\n';
    }
    void skip_past(std::string_view end) {
        while (!at_end() && !sees(end)) advance(1);
        advance(end.size());
    }

    // A quote that is not closed, as in the text of an #error, ends with its line.
    void quoted_text(char close, bool has_escapes) {
        advance(1);
        while (!at_end() && peek() != close && peek() != '\n') advance(has_escapes && peek() == '\\' ? 2 : 1);
        if (peek() == close) advance(1);
    }

    Token::Kind header_name() {
        quoted_text(peek() == '<' ? '>' : '"', false);
        return Token::Kind::header_name;
    }

    Token::Kind ordinary() {
        const auto start = at_;
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            while (is_word_character(peek()) || peek() == '.' ||
                   (peek() == '\'' && is_word_character(peek(1)))) {
                advance(1);
            }
            return Token::Kind::number;
        }
        while (is_word_character(peek())) advance(1);
        const auto word = text_.substr(start, at_ - start);
        if (peek() == '"' && is_any(word, {"R", "LR", "uR", "UR", "u8R"})) {
            const auto delimiter = text_.substr(at_ + 1, text_.find('(', at_) - at_ - 1);
            skip_past(std::string{")"}.append(delimiter).append("\""));
            return Token::Kind::literal;
        }
        if ((peek() == '"' || peek() == '\'') && is_any(word, {"", "L", "u", "U", "u8"})) {
            quoted_text(peek(), true);
            return Token::Kind::literal;
        }
        if (!word.empty()) return Token::Kind::word;
        const bool is_pair = is_any(text_.substr(at_, 2), {"::", "->", "<<", "==", "!=", "<=", "##"});
        advance(sees("...") ? 3 : is_pair ? 2 : 1);
        return Token::Kind::punctuation;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

/// Pairs brackets. Each branch of an #if starts with the brackets that were open at the #if.
class Nesting {
public:
    explicit Nesting(Tokens& code) : code_{code} {}

    void add(Token token) {
        if (!conditions_.empty() && conditions_.back().is_dead) return;
        const auto index = code_.size();
        if (is_any(token.text, {")", "]", "}"}) && open_ != nowhere) {
            token.partner = open_;
            code_.all[open_].partner = index;
            open_ = code_[open_].parent;
        }
        token.parent = open_;
        if (is_any(token.text, {"(", "[", "{"})) open_ = index;
        code_.all.push_back(token);
    }

    void follow(const Tokens& directive) {
        const auto name = directive.text(0);
        if (is_any(name, {"if", "ifdef", "ifndef"})) {
            const bool in_dead = !conditions_.empty() && conditions_.back().is_dead;
            conditions_.push_back(
                {open_, in_dead, in_dead || (directive.size() == 2 && directive.text(1) == "0")});
        } else if (!conditions_.empty() && is_any(name, {"else", "elif"})) {
            open_ = conditions_.back().open;
            conditions_.back().is_dead = conditions_.back().in_dead;
        } else if (!conditions_.empty() && name == "endif") {
            conditions_.pop_back();
        }
    }

private:
    struct Condition {
        std::size_t open;
        bool in_dead;
        bool is_dead;
    };
    Tokens& code_;
    std::size_t open_ = nowhere;
    std::vector<Condition> conditions_;
};

Directive read_directive(Lexer& lexer, const Token& hash) {
    Directive directive;
    auto& tokens = directive.tokens;
    while (lexer.has_token()) {
        tokens.all.push_back(lexer.next(tokens.size() == 1 && is_any(tokens.text(0), {"include", "import"})));
    }
    directive.text = {hash.text.data(), lexer.position()};
    directive.line = hash.line;
    directive.next_line = lexer.line() + 1;
    return directive;
}

}  // namespace

bool opens_statements(const Tokens& code, std::size_t bracket) {
    if (code.text(bracket) != "{") return false;
    if (is_any(code.text(bracket - 1), {")", "const", "noexcept", "override", "try"})) return true;
    for (auto i = bracket - 1; i < code.size() && !is_any(code.text(i), {";", "{", "}"}); --i) {
        if (is_any(code.text(i), {"class", "struct", "union", "interface", "namespace", "extern"}))
            return false;
    }
    return true;
}

Source::Source(std::string text) : text_{std::move(text)} {
    Nesting nesting{code};
    for (Lexer lexer{text_}; !lexer.at_end(); lexer.end_line()) {
        if (!lexer.has_token()) continue;
        const auto first = lexer.next();
        if (first.text == "#") {
            directives.push_back(read_directive(lexer, first));
            nesting.follow(directives.back().tokens);
        } else {
            nesting.add(first);
            while (lexer.has_token()) nesting.add(lexer.next());
        }
    }
}

void Source::replace(const Token& token, std::string text) {
    if (token.text.empty()) return;
    text.resize(std::max(text.size(), token.text.size()), ' ');
    text.append(std::count(token.text.begin(), token.text.end(), '\n'), '\n');
    edits_[token.text.data()] = {token.text.size(), std::move(text)};
}

void Source::replace(const Directive& directive, std::string text) {
    if (text.find('\n') == nowhere) text.append(directive.next_line - directive.line - 1, '\n');
    edits_[directive.text.data()] = {directive.text.size(), std::move(text)};
}

std::string Source::spelling(const Token& token) const {
    const auto edit = edits_.find(token.text.data());
    return edit == edits_.end() ? std::string{token.text} : edit->second.text;
}

std::string Source::edited() const {
    std::string result;
    const char* done = text_.data();
    for (const auto& [start, edit] : edits_) {
        result.append(done, start).append(edit.text);
        done = start + edit.length;
    }
    return result.append(done, text_.data() + text_.size());
}

}  // namespace mqport::compiler
