// The lowest layer of the parser: the token cursor, and expressions.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/error.hpp"
#include "syntax/lexer.hpp"
#include "syntax/syntax.hpp"

namespace mqport::script {

class ExpressionParser {
protected:
    /// Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(ExpressionParser& parser);
        Nested(const Nested&) = delete;
        ~Nested() { --parser_.depth_; }

    private:
        ExpressionParser& parser_;
    };

    ExpressionParser(std::wstring_view source, int first_line, Program& program);

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool sees(std::string_view key, std::size_t ahead = 0) const {
        return peek(ahead).key == key;
    }
    [[nodiscard]] bool sees_line_end(std::size_t ahead = 0) const;
    [[nodiscard]] bool sees_statement_end(std::size_t ahead = 0) const;
    const Token& take();
    bool accept(std::string_view word);
    void expect(std::string_view word);
    const Token& expect_name();
    Slot expect_symbol();
    /// Notes that the script gives the name a value.
    Slot assigned(Slot slot);
    [[noreturn]] void expected(std::string_view what, Fault fault = Fault::syntax) const;
    /// The error for the lack of a word or sign.
    static Fault lack_of(std::string_view word);

    ExpressionPtr expression(int least_precedence = 0);
    /// An expression that is evaluated before its procedure starts.
    ExpressionPtr constant_expression();
    /// An expression that must give an object.
    ExpressionPtr object_expression();
    Reference reference(bool starts_statement);
    /// Notes how a whole reference uses names, for bind_names().
    void note_uses(const Reference& reference);
    /// After the opening parenthesis of `(expression)` and any steps.
    ExpressionPtr parenthesized(Position at);
    /// Arguments with no parentheses around them, up to the end of the statement or a `)`.
    std::vector<Argument> arguments();
    std::optional<Operator> accept_comparison();
    Type type(bool must_be_creatable);

    Program& program_;
    Procedure* scope_;
    int with_depth_ = 0;

private:
    ExpressionPtr operand();
    void add_steps(Reference& reference, bool starts_statement);
    [[nodiscard]] std::size_t after_parentheses() const;

    std::vector<Token> tokens_;
    std::unordered_map<std::string, std::string> class_spellings_;  // By folded name.
    std::size_t next_ = 0;
    int depth_ = 0;
    bool wants_constant_ = false;
};

}  // namespace mqport::script
