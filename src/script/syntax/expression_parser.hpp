// The lower half of the parser: the token cursor, and expressions.
#pragma once

#include <string_view>
#include <vector>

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

    ExpressionParser(std::wstring_view source, Procedure& main) : scope_{&main}, tokens_{tokenize(source)} {}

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
    [[noreturn]] void expected(std::string_view what) const;

    ExpressionPtr expression(int least_precedence = 0);
    /// An expression that is evaluated before its procedure starts.
    ExpressionPtr constant_expression();
    Reference reference(bool starts_statement);
    /// Arguments with no parentheses around them, up to the end of the statement or a `)`.
    std::vector<Argument> arguments();
    std::optional<Operator> accept_comparison();
    Type type(bool must_be_creatable);

    Procedure* scope_;
    int with_depth_ = 0;

private:
    ExpressionPtr operand();
    void add_steps(Reference& reference, bool starts_statement);
    [[nodiscard]] std::size_t after_parentheses() const;

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    bool wants_constant_ = false;
};

}  // namespace mqport::script
