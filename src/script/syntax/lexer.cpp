#include "syntax/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "runtime/arguments.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

// Other words of the grammar (Erase, Error, Step, Explicit, Preserve) may also name variables.
constexpr std::string_view keywords[] = {
    "and",   "as",     "byref",   "byval", "call",   "case",   "class",    "const", "dim",     "do",
    "each",  "else",   "elseif",  "empty", "end",    "eqv",    "exit",     "false", "for",     "function",
    "goto",  "if",     "imp",     "in",    "is",     "let",    "like",     "loop",  "mod",     "new",
    "next",  "not",    "nothing", "null",  "on",     "option", "optional", "or",    "private", "public",
    "redim", "resume", "select",  "set",   "static", "sub",    "then",     "to",    "true",    "typeof",
    "until", "wend",   "while",   "with",  "xor"};

constexpr std::wstring_view symbols[] = {L":=", L"<>", L"<=", L">=", L"=<", L"=>", L"><", L"(",
                                         L")",  L",",  L".",  L":",  L"=",  L"<",  L">",  L"+",
                                         L"-",  L"*",  L"/",  L"\\", L"^",  L"&"};

// Text copied from a web page has no-break spaces, and DOS editors end a file with Ctrl-Z.
constexpr std::wstring_view blanks = L" \t\f\v\u00A0\x1A";
constexpr std::wstring_view digits = L"0123456789";

bool is_digit(wchar_t c) { return c >= L'0' && c <= L'9'; }
bool is_letter(wchar_t c) { return (c >= L'a' && c <= L'z') || (c >= L'A' && c <= L'Z'); }
bool is_word_part(wchar_t c) { return is_letter(c) || is_digit(c) || c == L'_'; }

class Lexer {
public:
    Lexer(std::wstring_view source, int first_line) : source_{source}, line_{first_line} {}

    std::vector<Token> run() {
        if (source_.starts_with(L"#!")) skip_line();
        skip_layout();
        while (true) {
            if (next_ == line_start_ && sees_attribute()) skip_line();
            const std::size_t before = next_;
            skip_blanks();
            token_ = {.at = here(), .follows_space = next_ != before};
            if (next_ == source_.size()) break;
            if (read_token()) tokens_.push_back(std::move(token_));
        }
        tokens_.push_back(std::move(token_));
        return std::move(tokens_);
    }

private:
    [[nodiscard]] wchar_t peek(std::size_t ahead = 0) const {
        return next_ + ahead < source_.size() ? source_[next_ + ahead] : L'\0';
    }
    [[nodiscard]] Position here() const { return {line_, static_cast<int>(next_ - line_start_) + 1}; }
    [[noreturn]] void refuse(std::string_view problem, Fault fault = Fault::syntax) const {
        fail_syntax(fault, problem, token_.at);
    }

    void skip_any(std::wstring_view set) {
        next_ = std::min(source_.find_first_not_of(set, next_), source_.size());
    }
    void skip_line() { next_ = std::min(source_.find(L'\n', next_), source_.size()); }
    void start_line() {
        line_start_ = ++next_;
        line_ += line_ > 0 ? 1 : -1;
    }

    /// Removes the first word from `text`, and the blanks or `separators` before it. Returns it folded.
    static std::string take_word(std::wstring_view& text, std::wstring_view separators = blanks) {
        text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
        const std::wstring_view word = text.substr(0, text.find_first_of(L" \t\n"));
        text.remove_prefix(word.size());
        return folded(to_utf8(word));
    }

    /// Visual Basic saves lines such as `Attribute Send.VB_Description = "..."`, and hides them.
    [[nodiscard]] bool sees_attribute() const {
        std::wstring_view rest = source_.substr(next_);
        if (take_word(rest) != "attribute") return false;
        const std::string name = take_word(rest);
        return name.starts_with("vb_") || name.find(".vb_") != name.npos;
    }

    /// A form or class file starts with VERSION, any Object lines, and a Begin block that is not code.
    void skip_layout() {
        std::wstring_view rest = source_.substr(next_);
        if (take_word(rest, L" \t\n") != "version") return;
        if (const std::string number = take_word(rest); number.empty() || !is_digit(number[0])) return;
        rest.remove_prefix(std::min(rest.find(L'\n'), rest.size()));
        if (const std::string word = take_word(rest, L" \t\n"); word != "begin" && word != "object") return;
        for (int depth = 0;; start_line()) {
            rest = source_.substr(next_);
            const std::string word = take_word(rest);
            skip_line();
            if (word == "begin") ++depth;
            if (word == "end" && --depth == 0) return;
            if (next_ == source_.size()) fail(Fault::syntax, "the Begin after VERSION has no End.", here());
        }
    }

    void skip_blanks() {
        for (skip_any(blanks); peek() == L'_'; skip_any(blanks)) {
            const std::size_t end = source_.find_first_not_of(blanks, next_ + 1);
            if (end == source_.npos || source_[end] != L'\n') return;
            next_ = end;
            start_line();
        }
    }

    /// False for a comment.
    bool read_token() {
        const wchar_t c = peek();
        if (c == L'\'') {
            skip_line();
            return false;
        }
        if (is_letter(c) || (c == L'_' && follows_dot())) return read_word();
        if (c == L'\n') {
            token_.kind = Token::Kind::line_end;
            start_line();
        } else if (c == L'[') {
            token_.kind = Token::Kind::name;
            token_.spelling = to_utf8(read_until(L']', "the name"));
            if (token_.spelling.empty()) refuse("there is no name between the brackets.");
        } else if (c == L'"') {
            read_string();
        } else if (c == L'#') {
            read_date();
        } else if (is_digit(c) || (c == L'.' && is_digit(peek(1)))) {
            read_decimal();
        } else if (c != L'&' || !read_based()) {
            read_symbol();
        }
        return true;
    }

    [[nodiscard]] bool follows_dot() const { return !tokens_.empty() && tokens_.back().key == "."; }

    bool read_word() {
        const std::size_t start = next_;
        while (is_word_part(peek())) ++next_;
        token_.spelling = to_utf8(source_.substr(start, next_ - start));
        token_.key = folded(token_.spelling);
        if (peek() == L'$') ++next_;  // Visual Basic's Left$ and Chr$.
        if (token_.key == "rem" && !follows_dot()) {
            skip_line();
            return false;
        }
        const bool is_keyword =
            !follows_dot() && std::binary_search(std::begin(keywords), std::end(keywords), token_.key);
        token_.kind = is_keyword ? Token::Kind::keyword : Token::Kind::name;
        return true;
    }

    /// Reads from an opening mark to the closing one, and returns what lies between.
    std::wstring_view read_until(wchar_t closing, std::string_view what) {
        const std::size_t start = ++next_;
        while (next_ < source_.size() && peek() != closing && peek() != L'\n') ++next_;
        if (peek() != closing)
            refuse(fmt::format("{} has no closing {} on its line.", what, static_cast<char>(closing)),
                   closing == L'"' ? Fault::unterminated_string : Fault::syntax);
        return source_.substr(start, next_++ - start);
    }

    void set_literal(Value value) {
        token_.kind = Token::Kind::literal;
        token_.value = std::move(value);
    }

    void read_string() {
        std::wstring text{read_until(L'"', "the string")};
        while (peek() == L'"') text.append(L"\"").append(read_until(L'"', "the string"));
        set_literal(Value{text});
    }

    void read_date() {
        const Value text{read_until(L'#', "the date")};
        if (!is_convertible(text, VT_DATE))
            refuse(
                fmt::format("{} is not a date. Write it as #2030-01-31 13:00#.", quote(text.text()->view())));
        set_literal(convert(text, VT_DATE));
    }

    bool take_long_suffix() {
        const bool found = peek() == L'&' && !is_word_part(peek(1)) && peek(1) != L'"';
        if (!found) return false;
        // In `1& x` the mark joins strings.
        const std::size_t after = source_.find_first_not_of(blanks, next_ + 1);
        const bool is_operator =
            is_digit(source_[token_start()]) && after != source_.npos &&
            (is_word_part(source_[after]) || source_[after] == L'"' || source_[after] == L'(');
        if (!is_operator) ++next_;
        return !is_operator;
    }

    [[nodiscard]] std::size_t token_start() const { return line_start_ + token_.at.column - 1; }

    void read_decimal() {
        const std::size_t start = next_;
        skip_any(digits);
        const std::size_t whole_end = next_;
        if (peek() == L'.') {
            ++next_;
            skip_any(digits);
        }
        const std::size_t sign = peek(1) == L'+' || peek(1) == L'-' ? 1 : 0;
        if ((peek() == L'e' || peek() == L'E') && is_digit(peek(1 + sign))) {
            next_ += 1 + sign;
            skip_any(digits);
        }
        const Value text{source_.substr(start, next_ - start)};
        if (!is_convertible(text, VT_R8)) refuse("the number is too large for a Double.");
        const bool is_whole = next_ == whole_end;
        set_literal(make_number(to_double(text), !is_whole ? VT_R8 : take_long_suffix() ? VT_I4 : VT_I2));
    }

    /// &H1F and &O17 give an Integer if they have 16 bits, so &HFFFF is -1.
    bool read_based() {
        const bool is_hex = peek(1) == L'h' || peek(1) == L'H';
        if (!is_hex && peek(1) != L'o' && peek(1) != L'O') return false;
        const std::size_t start = next_ + 2;
        const std::size_t end =
            std::min(source_.find_first_not_of(is_hex ? L"0123456789abcdefABCDEF" : L"01234567", start),
                     source_.size());
        std::size_t word_end = end;
        while (word_end < source_.size() && is_word_part(source_[word_end])) ++word_end;
        // In `a &head` and `a &headTo` the mark joins strings, but `&h80Or 1` has a number.
        const bool follows_operand =
            !tokens_.empty() && (tokens_.back().kind == Token::Kind::name ||
                                 tokens_.back().kind == Token::Kind::literal || tokens_.back().key == ")");
        const bool may_touch =
            position_in("Imp Is Mod Or Step Then To Xor", to_utf8(source_.substr(end, word_end - end))) &&
            (!follows_operand || is_digit(peek(2)));
        if (end == start || (word_end != end && !may_touch)) return false;
        const std::string text = to_utf8(source_.substr(start, end - start));
        std::uint32_t bits = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), bits, is_hex ? 16 : 8).ec != std::errc{})
            refuse("the number has more than 32 bits.");
        next_ = end;
        const bool is_long = take_long_suffix() || bits > 0xFFFF;
        set_literal(is_long ? Value{static_cast<LONG>(bits)} : Value{static_cast<SHORT>(bits)});
        return true;
    }

    void read_symbol() {
        for (const std::wstring_view symbol : symbols) {
            if (!source_.substr(next_).starts_with(symbol)) continue;
            token_.kind = Token::Kind::symbol;
            token_.spelling = token_.key = to_utf8(symbol);
            next_ += symbol.size();
            return;
        }
        if (peek() == L'\0')
            refuse(
                "there is a null character. If this is UTF-16 with no byte-order mark, give --encoding "
                "UTF-16LE.");
        refuse(fmt::format("the character {} (U+{:04X}) cannot stand here.", quote(source_.substr(next_, 1)),
                           static_cast<std::uint32_t>(peek())),
               Fault::invalid_character);
    }

    std::wstring_view source_;
    std::size_t next_ = 0;
    std::size_t line_start_ = 0;
    int line_;
    Token token_;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::wstring_view source, int first_line) {
    return Lexer{source, first_line}.run();
}

}  // namespace mqport::script
