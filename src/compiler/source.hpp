// One file as tokens, and the edits to make to it. It is not preprocessed: every branch of an #if is here.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mqport::compiler {

inline constexpr std::size_t nowhere = std::string_view::npos;

struct Token {
    enum class Kind { word, number, literal, header_name, punctuation };
    Kind kind = Kind::punctuation;
    std::string_view text;
    std::size_t line = 0;
    std::size_t partner = nowhere;  ///< The bracket that matches this one.
    std::size_t parent = nowhere;   ///< The innermost bracket that is open here.
};

/// Any index may be read. One that is out of range gives an empty token, so a pattern needs no bounds checks.
struct Tokens {
    std::vector<Token> all;

    const Token& operator[](std::size_t i) const {
        static const Token none;
        return i < all.size() ? all[i] : none;
    }
    std::size_t size() const { return all.size(); }
    std::string_view text(std::size_t i) const { return (*this)[i].text; }
    bool is_word(std::size_t i) const { return (*this)[i].kind == Token::Kind::word; }
    /// The token after this one, or after its partner if it opens a bracket.
    std::size_t after(std::size_t i) const {
        const auto partner = (*this)[i].partner;
        return (partner != nowhere && partner > i ? partner : i) + 1;
    }
};

/// Whether the bracket at this index opens statements, rather than a class, a namespace or a list.
bool opens_statements(const Tokens& code, std::size_t bracket);

struct Directive {
    Tokens tokens;          ///< After the #.
    std::string_view text;  ///< From the #, with continued lines and without the last line end.
    std::size_t line = 0;
    std::size_t next_line = 0;
};

class Source {
public:
    explicit Source(std::string text);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    Tokens code;  ///< Everything outside directives and `#if 0`.
    std::vector<Directive> directives;
    std::set<std::pair<std::size_t, std::string>> notes;  ///< For --explain, by line.

    /// Shorter text is padded, so that the columns in the compiler's messages stay right.
    void replace(const Token& token, std::string text);
    /// Text of one line takes as many lines as the directive did.
    void replace(const Directive& directive, std::string text);
    void note(std::size_t line, std::string what) { notes.emplace(line, std::move(what)); }
    /// The token as it has been edited so far.
    std::string spelling(const Token& token) const;
    std::string edited() const;

private:
    struct Edit {
        std::size_t length;
        std::string text;
    };
    std::string text_;
    std::map<const char*, Edit> edits_;
};

}  // namespace mqport::compiler
