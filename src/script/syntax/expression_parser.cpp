#include "syntax/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/parser.hpp"

namespace mqport::script {
namespace {

struct BinaryOperator {
    std::string_view key;
    Operator op;
    int precedence;
};

constexpr int comparison_precedence = 7;
// Unlike Visual Basic, VBScript binds a sign more tightly than ^.
constexpr int sign_precedence = 14;

constexpr BinaryOperator binary_operators[] = {
    {"imp", Operator::logical_imp, 1},
    {"eqv", Operator::logical_eqv, 2},
    {"xor", Operator::logical_xor, 3},
    {"or", Operator::logical_or, 4},
    {"and", Operator::logical_and, 5},
    {"=", Operator::equal, comparison_precedence},
    {"<>", Operator::not_equal, comparison_precedence},
    {"><", Operator::not_equal, comparison_precedence},
    {"<", Operator::less, comparison_precedence},
    {"<=", Operator::less_or_equal, comparison_precedence},
    {"=<", Operator::less_or_equal, comparison_precedence},
    {">", Operator::greater, comparison_precedence},
    {">=", Operator::greater_or_equal, comparison_precedence},
    {"=>", Operator::greater_or_equal, comparison_precedence},
    {"is", Operator::is, comparison_precedence},
    {"&", Operator::concatenate, 8},
    {"+", Operator::add, 9},
    {"-", Operator::subtract, 9},
    {"mod", Operator::modulo, 10},
    {"\\", Operator::integer_divide, 11},
    {"*", Operator::multiply, 12},
    {"/", Operator::divide, 12},
    {"^", Operator::power, 13},
};

const BinaryOperator* find_binary(const Token& token) {
    for (const BinaryOperator& each : binary_operators) {
        if (each.key == token.key) return &each;
    }
    return nullptr;
}

template <class Node>
ExpressionPtr make_expression(Position at, Node node) {
    return std::make_unique<Expression>(Expression{at, std::move(node)});
}

}  // namespace

ExpressionParser::ExpressionParser(std::wstring_view source, int first_line, Program& program)
    : program_{program}, scope_{&program.main}, tokens_{tokenize(source, first_line)} {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (sees("class", i) && peek(i).kind == Token::Kind::keyword)
            class_spellings_.emplace(folded(peek(i + 1).spelling), peek(i + 1).spelling);
    }
}

ExpressionParser::Nested::Nested(ExpressionParser& parser) : parser_{parser} {
    if (parser.depth_ == most_nesting) {
        fail(Fault::syntax,
             fmt::format("blocks and expressions nest at most {} deep. Move a part into a procedure.",
                         most_nesting),
             parser.peek().at);
    }
    require_stack_space(parser.peek().at);
    ++parser.depth_;
}

const Token& ExpressionParser::peek(std::size_t ahead) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool ExpressionParser::sees_line_end(std::size_t ahead) const {
    return peek(ahead).kind == Token::Kind::line_end || peek(ahead).kind == Token::Kind::end;
}

bool ExpressionParser::sees_statement_end(std::size_t ahead) const {
    return sees_line_end(ahead) || sees(":", ahead) || sees("else", ahead) || sees("end", ahead);
}

const Token& ExpressionParser::take() {
    const Token& token = peek();
    ++next_;
    return token;
}

bool ExpressionParser::accept(std::string_view word) {
    const bool found = is_same_name(peek().key, word);
    if (found) ++next_;
    return found;
}

void ExpressionParser::expect(std::string_view word) {
    if (!accept(word)) expected(fmt::format("'{}'", word), lack_of(word));
}

Fault ExpressionParser::lack_of(std::string_view word) {
    constexpr std::pair<std::string_view, int> numbers[] = {
        {"(", 1005},    {")", 1006},        {"=", 1011},        {"If", 1012},     {"To", 1013},
        {"End", 1014},  {"Function", 1015}, {"Sub", 1016},      {"Then", 1017},   {"Wend", 1018},
        {"Loop", 1019}, {"Next", 1020},     {"Case", 1021},     {"Select", 1022}, {"With", 1029},
        {"In", 1046},   {"Class", 1047},    {"Property", 1050},
    };
    for (const auto& [each, number] : numbers) {
        if (each == word) return static_cast<Fault>(number);
    }
    return Fault::syntax;
}

const Token& ExpressionParser::expect_name() {
    if (peek().kind != Token::Kind::name) expected("a name", Fault::expected_name);
    return take();
}

Slot ExpressionParser::expect_symbol() {
    const Token& name = expect_name();
    const Slot slot = scope_->slot_of(name.spelling, name.at);
    if (wants_constant_) scope_->symbols[slot].needed_as_constant = name.at;
    return slot;
}

Slot ExpressionParser::assigned(Slot slot) {
    scope_->symbols[slot].is_assigned = true;
    return slot;
}

void ExpressionParser::expected(std::string_view what, Fault fault) const {
    const Token& token = peek();
    if (sees("like")) unsupported("The Like operator", "Use InStr, Left or Right.", token.at);
    if (sees("typeof")) unsupported("TypeOf", "Use TypeName.", token.at);
    const std::string found = token.kind == Token::Kind::end        ? "the end of the script"
                              : token.kind == Token::Kind::line_end ? "the end of the line"
                              : token.kind == Token::Kind::literal  ? describe(token.value)
                                                                    : "'" + token.spelling + "'";
    fail_syntax(fault, fmt::format("expected {}, but found {}.", what, found), token.at);
}

ExpressionPtr ExpressionParser::expression(int least_precedence) {
    const Nested nested{*this};
    const Position at = peek().at;
    Chain chain{operand(), {}};
    for (const BinaryOperator* binary = find_binary(peek()); binary && binary->precedence >= least_precedence;
         binary = find_binary(peek())) {
        const Position operator_at = take().at;
        chain.links.push_back({operator_at, binary->op, expression(binary->precedence + 1)});
    }
    return chain.links.empty() ? std::move(chain.first) : make_expression(at, std::move(chain));
}

ExpressionPtr ExpressionParser::constant_expression() {
    wants_constant_ = true;
    ExpressionPtr result = expression();
    wants_constant_ = false;
    return result;
}

ExpressionPtr ExpressionParser::object_expression() {
    using boost::variant2::get_if;
    ExpressionPtr result = expression();
    const auto* given = get_if<Reference>(&result->node);
    if (const Slot* slot = given ? get_if<Slot>(&given->head) : nullptr)
        scope_->symbols[*slot].is_object = true;
    return result;
}

std::optional<Operator> ExpressionParser::accept_comparison() {
    const BinaryOperator* binary = find_binary(peek());
    if (!binary || binary->precedence != comparison_precedence) return std::nullopt;
    take();
    return binary->op;
}

ExpressionPtr ExpressionParser::operand() {
    const Position at = peek().at;
    if (peek().kind == Token::Kind::literal) return make_expression(at, take().value);
    if (peek().kind == Token::Kind::name || sees(".")) {
        Reference result = reference(false);
        note_uses(result);
        return make_expression(at, std::move(result));
    }
    if (accept("Not")) return make_expression(at, Unary{logical_not, expression(comparison_precedence)});
    if (accept("-")) return make_expression(at, Unary{negate, expression(sign_precedence)});
    if (accept("+")) return expression(sign_precedence);
    if (accept("True")) return make_expression(at, Value{true});
    if (accept("False")) return make_expression(at, Value{false});
    if (accept("Empty")) return make_expression(at, Value{});
    if (accept("Null")) return make_expression(at, Value::null());
    if (accept("Nothing")) return make_expression(at, Value::nothing());
    if (accept("New")) return make_expression(at, Creation{type(true)});
    if (!accept("(")) expected("an expression", sees_line_end() ? Fault::expected_expression : Fault::syntax);
    return parenthesized(at);
}

ExpressionPtr ExpressionParser::parenthesized(Position at) {
    ExpressionPtr inner = expression();
    expect(")");
    if (!sees(".") && !sees("(")) return inner;
    Reference result{std::move(inner), {}};
    add_steps(result, false);
    return make_expression(at, std::move(result));
}

Reference ExpressionParser::reference(bool starts_statement) {
    Reference result{WithObject{}, {}};
    if (!sees(".")) {
        const Slot slot = expect_symbol();
        scope_->symbols[slot].is_object |= sees(".");
        result.head = slot;
    } else if (with_depth_ == 0 || wants_constant_) {
        fail(Fault::syntax, "a name can start with '.' only inside a With block.", peek().at);
    }
    add_steps(result, starts_statement);
    return result;
}

void ExpressionParser::note_uses(const Reference& reference) {
    using boost::variant2::get_if;
    const Slot* head = get_if<Slot>(&reference.head);
    if (head && reference.steps.empty()) scope_->symbols[*head].stands_alone = true;
    for (const Step& step : reference.steps) {
        const std::string callee =
            head && step.member.empty() ? scope_->symbols[*head].key : to_utf8(step.member);
        for (std::size_t i = 0; i < step.arguments.size(); ++i) {
            const auto& [name, value, by_value] = step.arguments[i];
            const auto* given = value && !by_value ? get_if<Reference>(&value->node) : nullptr;
            if (const Slot* slot = given && given->steps.empty() ? get_if<Slot>(&given->head) : nullptr)
                scope_->passed.push_back(
                    {parameter_key(callee, name.empty() ? std::to_string(i) : name), *slot});
        }
    }
}

std::size_t ExpressionParser::after_parentheses() const {
    std::size_t ahead = 1;
    for (std::size_t open = 1; open != 0 && !sees_line_end(ahead); ++ahead) {
        if (sees("(", ahead)) ++open;
        if (sees(")", ahead)) --open;
    }
    return ahead;
}

void ExpressionParser::add_steps(Reference& reference, bool starts_statement) {
    auto& steps = reference.steps;
    const bool needs_member = boost::variant2::holds_alternative<WithObject>(reference.head);
    bool member_awaits_arguments = false;
    while (sees(".") || sees("(")) {
        if (sees(".")) {
            // In `Show .Label`, the member belongs to the With block.
            if (starts_statement && with_depth_ > 0 && peek().follows_space &&
                !(needs_member && steps.empty()))
                return;
            take();
            const Token& member = expect_name();
            const std::string key = folded(member.spelling);
            steps.push_back({member.at,
                             from_utf8(member.spelling),
                             {},
                             key.starts_with("receive") || key.starts_with("peek")});
            member_awaits_arguments = true;
            continue;
        }
        bool is_last = false;
        if (starts_statement) {
            // In `Show (1 + 2) * 3`, the parenthesis starts the first argument.
            const std::size_t after = after_parentheses();
            is_last = sees_statement_end(after);
            if (!is_last && !sees("=", after) && !sees(".", after) && !sees("(", after)) return;
        }
        const Position at = take().at;
        if (!std::exchange(member_awaits_arguments, false)) steps.push_back({at, {}, {}});
        auto& given = steps.back().arguments = arguments();
        expect(")");
        if (is_last && given.size() == 1) given[0].by_value = true;
    }
}

std::vector<Argument> ExpressionParser::arguments() {
    std::vector<Argument> result;
    if (sees(")") || sees_statement_end()) return result;
    do {
        Argument argument;
        if (sees(":=", 1)) {
            argument.name = expect_name().spelling;
            take();
        } else if (!result.empty() && !result.back().name.empty()) {
            expected("a named argument, since the one before it has a name");
        }
        argument.by_value = sees("(");
        if (!sees(",") || !argument.name.empty()) argument.value = expression();
        result.push_back(std::move(argument));
    } while (accept(","));
    return result;
}

Type ExpressionParser::type(bool must_be_creatable) {
    const Position at = peek().at;
    std::string name = expect_name().spelling;
    if (accept(".")) name += '.' + expect_name().spelling;
    const std::optional<Type> found = find_type(name);
    // Execute may yet define the class that New names.
    const auto own = class_spellings_.find(folded(name));
    if (own != class_spellings_.end() || (!found && must_be_creatable && name.find('.') == name.npos))
        return {VT_DISPATCH,
                *program_.type_names.insert(own == class_spellings_.end() ? name : own->second).first};
    if (!found) {
        unsupported(fmt::format("The type '{}'", name),
                    "Use Object, or a type that the manual's page on scripting lists.", at);
    }
    if (must_be_creatable && !found->is_creatable())
        fail(Fault::syntax, fmt::format("New needs a class, and '{}' is not one.", name), at);
    return *found;
}

}  // namespace mqport::script
