// Statements and declarations.
#include "syntax/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "syntax/expression_parser.hpp"

namespace mqport::script {
namespace {

class Parser : ExpressionParser {
public:
    Parser(std::wstring_view source, Program& program)
        : ExpressionParser{source, program.main}, program_{program} {}

    void run() {
        for (std::size_t i = 0; peek(i).kind != Token::Kind::end; ++i) {
            if (sees("sub", i) || sees("function", i)) procedure_names_.insert(peek(i + 1).key);
        }
        program_.main.body = block();
        if (peek().kind != Token::Kind::end) expected("a statement");
        check_labels();
    }

private:
    using Node = decltype(Statement::node);

    struct LabelUse {
        std::string name;
        Position at;
        bool is_handler;
    };

    /// What belongs to one procedure.
    struct Context {
        int blocks = 0;
        int do_loops = 0;
        int for_loops = 0;
        std::unordered_map<std::string, int> label_depths{};
        std::vector<LabelUse> label_uses{};
    };

    [[nodiscard]] bool sees_block_end() const {
        return peek().kind == Token::Kind::end || (sees("end") && !sees_line_end(1) && !sees(":", 1)) ||
               sees("else") || sees("elseif") || sees("case") || sees("loop") || sees("next") || sees("wend");
    }

    /// With `is_one_line`, the statements of a one-line If.
    Block block(bool is_one_line = false) {
        const Nested nested{*this};
        ++context_.blocks;
        Block body;
        for (bool starts_line = scope_ == &program_.main && context_.blocks == 1;; starts_line = false) {
            while (sees(":") || (!is_one_line && peek().kind == Token::Kind::line_end))
                starts_line = take().kind == Token::Kind::line_end;
            if (sees_line_end() || sees_block_end()) break;
            if (starts_line && sees_label()) {
                label(body);
                continue;
            }
            statement(body);
            if (!sees_statement_end()) expected("the end of the statement");
        }
        --context_.blocks;
        return body;
    }

    void close(std::string_view first, std::string_view second, Position opened) {
        if (!is_same_name(peek().key, first) || (!second.empty() && !is_same_name(peek(1).key, second))) {
            expected(fmt::format("'{}{}{}' for the block that starts on line {}", first,
                                 second.empty() ? "" : " ", second, opened.line));
        }
        take();
        if (!second.empty()) take();
    }

    void statement(Block& body) {
        const Position at = peek().at;
        if (declaration(at)) return;
        if (accept("ReDim")) {
            const bool preserves = peek(1).kind == Token::Kind::name && accept("Preserve");
            do body.push_back({at, redim(preserves)});
            while (accept(","));
        } else if (peek(1).kind == Token::Kind::name && accept("Erase")) {
            do body.push_back({at, Erase{expect_symbol()}});
            while (accept(","));
        } else {
            body.push_back({at, action(at)});
        }
    }

    Node action(Position at) {
        if (accept("If")) return if_statement(at);
        if (accept("Select")) return select_statement(at);
        if (accept("Do")) return do_loop(at);
        if (accept("While")) return while_loop(at);
        if (accept("For")) return accept("Each") ? Node{for_each(at)} : Node{for_loop(at)};
        if (accept("With")) return with_block(at);
        if (accept("On")) return on_error();
        if (accept("Exit")) return exit_statement();
        if (accept("GoTo")) return Transfer{Flow::jump, label_use(false)};
        if (accept("Resume")) return resume();
        if (accept("End")) return End{};
        if (accept("Call")) return Call{reference(false)};
        if (accept("Set")) return assignment(reference(true), true);
        if (accept("Let")) return assignment(reference(true), false);
        if (peek().kind != Token::Kind::name && !sees(".")) expected("a statement");

        Reference target = reference(true);
        if (sees("=")) return assignment(std::move(target), false);
        if (!sees_statement_end()) {
            if (target.steps.empty() || !target.steps.back().arguments.empty())
                target.steps.push_back({at, {}, {}});
            target.steps.back().arguments = arguments();
        }
        return Call{std::move(target)};
    }

    Assignment assignment(Reference target, bool is_set) {
        expect("=");
        return {std::move(target), expression(), is_set};
    }

    // Blocks

    If if_statement(Position at) {
        If result;
        const auto add_branch = [&](ExpressionPtr condition, bool is_one_line) {
            result.branches.push_back({std::move(condition), block(is_one_line)});
        };
        ExpressionPtr condition = condition_and_then();
        const bool is_one_line = !sees_line_end();
        add_branch(std::move(condition), is_one_line);
        while (accept("ElseIf")) add_branch(condition_and_then(), is_one_line);
        if (accept("Else")) add_branch(nullptr, is_one_line);
        if (!is_one_line || (sees("end") && sees("if", 1))) close("End", "If", at);
        return result;
    }

    ExpressionPtr condition_and_then() {
        ExpressionPtr condition = expression();
        expect("Then");
        return condition;
    }

    Select select_statement(Position at) {
        expect("Case");
        Select result{expression(), {}};
        while (sees(":") || peek().kind == Token::Kind::line_end) take();
        for (bool is_else = false; !is_else && accept("Case");) {
            std::vector<Select::Test> tests;
            is_else = accept("Else");
            while (!is_else && (tests.empty() || accept(","))) tests.push_back(case_test());
            result.cases.push_back({std::move(tests), block()});
        }
        close("End", "Select", at);
        return result;
    }

    Select::Test case_test() {
        if (accept("Is")) {
            const std::optional<Operator> op = accept_comparison();
            if (!op) expected("a comparison");
            return {*op, expression(), nullptr};
        }
        ExpressionPtr value = expression();
        if (accept("To")) return {Operator::greater_or_equal, std::move(value), expression()};
        return {Operator::equal, std::move(value), nullptr};
    }

    Block counted_block(int& count) {
        ++count;
        Block body = block();
        --count;
        return body;
    }

    bool loop_condition(Loop& loop) {
        loop.is_until = accept("Until");
        if (loop.is_until || accept("While")) loop.condition = expression();
        return loop.condition != nullptr;
    }

    Loop do_loop(Position at) {
        Loop loop;
        const bool tests_first = loop_condition(loop);
        loop.body = counted_block(context_.do_loops);
        close("Loop", "", at);
        loop.tests_last = !tests_first && loop_condition(loop);
        return loop;
    }

    Loop while_loop(Position at) {
        Loop loop{.condition = expression(), .is_do = false, .body = block()};
        close("Wend", "", at);
        return loop;
    }

    Block for_body(Slot counter, Position at) {
        Block body = counted_block(context_.for_loops);
        close("Next", "", at);
        const std::string& name = scope_->symbols[counter].name;
        if (peek().kind == Token::Kind::name) expect(name);
        return body;
    }

    For for_loop(Position at) {
        For loop;
        loop.counter = expect_symbol();
        expect("=");
        loop.first = expression();
        expect("To");
        loop.last = expression();
        if (accept("Step")) loop.step = expression();
        loop.body = for_body(loop.counter, at);
        return loop;
    }

    ForEach for_each(Position at) {
        const Slot element = expect_symbol();
        expect("In");
        return {element, expression(), for_body(element, at)};
    }

    With with_block(Position at) {
        With result{expression(), counted_block(with_depth_)};
        close("End", "With", at);
        return result;
    }

    // Jumps

    Transfer exit_statement() {
        if (context_.do_loops > 0 && accept("Do")) return {Flow::exit_do};
        if (context_.for_loops > 0 && accept("For")) return {Flow::exit_for};
        if (scope_ != &program_.main && accept(scope_->is_function ? "Function" : "Sub"))
            return {Flow::exit_procedure};
        expected("the Do, For, Sub or Function that this Exit is inside");
    }

    OnError on_error() {
        expect("Error");
        if (accept("Resume")) {
            expect("Next");
            return {OnError::Mode::resume_next};
        }
        expect("GoTo");
        if (peek().value.type() != VT_I2 || to_long(peek().value) != 0)
            return {OnError::Mode::go_to, label_use(true)};
        take();
        return {OnError::Mode::raise};
    }

    Transfer resume() {
        if (accept("Next")) return {Flow::resume_next};
        return sees_statement_end() ? Transfer{Flow::resume}
                                    : Transfer{Flow::resume_at_label, label_use(false)};
    }

    std::string label_use(bool is_handler) {
        const Token& name = expect_name();
        context_.label_uses.push_back({name.spelling, name.at, is_handler});
        return folded(name.spelling);
    }

    /// In VBScript `Setup: Run` calls Setup, so the name of a procedure is not a label.
    [[nodiscard]] bool sees_label() const {
        return peek().kind == Token::Kind::name && sees(":", 1) && !procedure_names_.contains(peek().key);
    }

    void label(Block& body) {
        const Token& name = take();
        if (!context_.label_depths.emplace(folded(name.spelling), context_.blocks).second)
            fail(Fault::name_redefined, fmt::format("there is a label '{}' already.", name.spelling),
                 name.at);
        body.push_back({name.at, Label{folded(name.spelling)}});
    }

    void check_labels() const {
        for (const auto& [name, at, is_handler] : context_.label_uses) {
            const auto found = context_.label_depths.find(folded(name));
            if (found == context_.label_depths.end())
                fail(Fault::syntax, fmt::format("there is no label '{}:' in this procedure.", name), at);
            if (is_handler && found->second != 1)
                fail(Fault::syntax, fmt::format("the handler '{}:' must not be inside a block.", name), at);
        }
    }

    // Declarations

    bool declaration(Position at) {
        if (accept("Option")) {
            if (!accept("Explicit")) unsupported("Any Option but Explicit", "Remove the line.", at);
            return program_.is_explicit = true;
        }
        const bool has_access = accept("Public") || accept("Private");
        refuse_unsupported_declaration(at);
        if (sees("sub") || sees("function")) {
            procedure(at);
        } else if (accept("Const")) {
            do constant();
            while (accept(","));
        } else if (has_access || accept("Dim")) {
            do variable();
            while (accept(","));
        } else {
            return false;
        }
        return true;
    }

    void refuse_unsupported_declaration(Position at) const {
        if (sees("class")) unsupported("Class", "Use procedures, with a Dictionary for the fields.", at);
        if (sees("static")) unsupported("Static", "Declare the variable outside the procedure.", at);
        const bool opens_block = peek(1).kind == Token::Kind::name && sees_line_end(2);
        if (((sees("type") || sees("enum")) && opens_block) ||
            (sees("declare") && (sees("sub", 1) || sees("function", 1))) ||
            (sees("property") && (sees("get", 1) || sees("let", 1) || sees("set", 1)))) {
            unsupported(peek().spelling, "A script can declare variables, constants, Subs and Functions.",
                        at);
        }
    }

    Symbol& declare(const Token& name, Symbol::Kind kind) {
        Symbol& symbol = scope_->symbols[scope_->slot_of(name.spelling, name.at)];
        if (std::exchange(symbol.is_declared, true))
            fail(Fault::name_redefined, fmt::format("'{}' is declared already.", name.spelling), name.at);
        symbol.kind = kind;
        symbol.at = name.at;
        return symbol;
    }

    void constant() {
        const Token& name = expect_name();
        Symbol& symbol = declare(name, Symbol::Kind::constant);
        if (accept("As")) symbol.type = type(false);
        expect("=");
        symbol.initializer = constant_expression();
        scope_->constants.push_back(scope_->slot_of(name.spelling, name.at));
    }

    void variable() {
        const bool has_events = peek(1).kind == Token::Kind::name && accept("WithEvents");
        Symbol& symbol = declare(expect_name(), Symbol::Kind::variable);
        symbol.has_events = has_events;
        if (accept("(")) symbol.bounds = bounds(true);
        if (!accept("As")) return;
        symbol.is_auto_created = accept("New");
        symbol.type = type(symbol.is_auto_created);
        if (symbol.is_auto_created && symbol.bounds)
            unsupported("An array declared As New", "Set each element to a New object.", symbol.at);
    }

    std::vector<Bound> bounds(bool are_constant) {
        const auto limit = [&] { return are_constant ? constant_expression() : expression(); };
        std::vector<Bound> result;
        while (result.empty() ? !are_constant || !sees(")")
                              : result.size() < most_array_dimensions && accept(",")) {
            Bound bound{nullptr, limit()};
            if (accept("To")) bound.lower = std::exchange(bound.upper, limit());
            result.push_back(std::move(bound));
        }
        expect(")");
        return result;
    }

    ReDim redim(bool preserves) {
        const Slot slot = expect_symbol();
        Symbol& symbol = scope_->symbols[slot];
        symbol.is_redimmed = true;
        expect("(");
        ReDim result{slot, bounds(false), preserves};
        if (accept("As")) {
            symbol.type = type(false);
            if (!symbol.bounds) symbol.bounds.emplace();
        }
        return result;
    }

    void parameter() {
        const bool is_optional = accept("Optional");
        const bool is_by_value = !accept("ByRef") && accept("ByVal");
        const Token& name = expect_name();
        Symbol& symbol = declare(name, Symbol::Kind::variable);
        scope_->parameters.push_back(scope_->slot_of(name.spelling, name.at));
        symbol.is_optional = is_optional;
        symbol.is_by_value = is_by_value;
        if (accept("(")) {
            expect(")");
            symbol.bounds.emplace();
        }
        if (accept("As")) symbol.type = type(false);
        if (is_optional && accept("=")) symbol.initializer = constant_expression();
    }

    void procedure(Position at) {
        if (scope_ != &program_.main)
            expected(fmt::format("the end of '{}' before the next procedure", scope_->name));
        const bool is_function = take().key == "function";
        const Token& name = expect_name();
        const std::string key = folded(name.spelling);
        // As in VBScript, the last procedure of a name is the one that counts.
        program_.procedures.erase(key);
        scope_ = &program_.procedures[key];
        scope_->name = name.spelling;
        scope_->is_function = is_function;
        Context outer = std::exchange(context_, {});
        const int outer_withs = std::exchange(with_depth_, 0);

        if (accept("(") && !accept(")")) {
            do parameter();
            while (accept(","));
            expect(")");
        }
        if (is_function) {
            Symbol& result = declare(name, Symbol::Kind::variable);
            result.procedure = scope_;
            if (accept("As")) result.type = type(false);
            scope_->result = scope_->slot_of(name.spelling, name.at);
        }
        scope_->body = block();
        close("End", is_function ? "Function" : "Sub", at);
        check_labels();

        with_depth_ = outer_withs;
        context_ = std::move(outer);
        scope_ = &program_.main;
    }

    Program& program_;
    Context context_;
    std::unordered_set<std::string> procedure_names_{"randomize", "stop"};
};

}  // namespace

std::unique_ptr<Program> parse(std::wstring_view source) {
    auto program = std::make_unique<Program>();
    Parser{source, *program}.run();
    bind_names(*program);
    return program;
}

}  // namespace mqport::script
