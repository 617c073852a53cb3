// Statements, procedures and classes.
#include "syntax/parser.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "syntax/declaration_parser.hpp"

namespace mqport::script {
namespace {

class Parser : DeclarationParser {
public:
    Parser(std::wstring_view source, Source kind, Program& program)
        : DeclarationParser{source, kind == Source::file ? 1 : -1, program} {}

    void run_on_expression() {
        scope_->result = scope_->slot_of({}, peek().at);
        scope_->symbols[scope_->result].initializer = expression();
        while (peek().kind == Token::Kind::line_end) take();
        if (peek().kind != Token::Kind::end) expected("the end of the expression");
    }

    void run() {
        for (std::size_t i = 0; peek(i).kind != Token::Kind::end; ++i) {
            if (sees("sub", i) || sees("function", i)) procedure_names_.insert(peek(i + 1).key);
        }
        program_.main.body = block();
        if (peek().kind != Token::Kind::end)
            expected("a statement", sees("loop") ? Fault::loop_without_do : Fault::expected_statement);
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
        std::string_view word{};  ///< What follows its Exit and End.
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
            if (!sees_statement_end()) expected("the end of the statement", Fault::expected_statement_end);
        }
        --context_.blocks;
        return body;
    }

    void close(std::string_view first, std::string_view second, Position opened) {
        if (!is_same_name(peek().key, first) || (!second.empty() && !is_same_name(peek(1).key, second))) {
            expected(fmt::format("'{}{}{}' for the block that starts on line {}", first,
                                 second.empty() ? "" : " ", second, std::abs(opened.line)),
                     lack_of(is_same_name(peek().key, first) ? second : first));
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
        if (accept("Call")) return call_statement(at);
        if (accept("Set")) return assignment(reference(true), true);
        if (accept("Let")) return assignment(reference(true), false);
        if (peek().kind != Token::Kind::name && !sees("."))
            expected("a statement", Fault::expected_statement);

        Reference target = reference(true);
        if (sees("=")) return assignment(std::move(target), false);
        if (!sees_statement_end()) {
            if (target.steps.empty() || !target.steps.back().arguments.empty())
                target.steps.push_back({at, {}, {}});
            target.steps.back().arguments = arguments();
        }
        if (!target.steps.empty()) note_uses(target);
        return Call{std::move(target)};
    }

    Call call_statement(Position at) {
        if (!accept("(")) {
            Reference callee = reference(false);
            if (!callee.steps.empty()) note_uses(callee);
            return {std::move(callee)};
        }
        const ExpressionPtr inner = parenthesized(at);
        auto* callee = boost::variant2::get_if<Reference>(&inner->node);
        if (!callee) expected("a member to call");
        return {std::move(*callee)};
    }

    Assignment assignment(Reference target, bool is_set) {
        expect("=");
        const Slot* slot = boost::variant2::get_if<Slot>(&target.head);
        if (slot && target.steps.empty()) assigned(*slot);
        return {std::move(target), is_set ? object_expression() : expression(), is_set};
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
        loop.counter = assigned(expect_symbol());
        expect("=");
        loop.first = expression();
        expect("To");
        loop.last = expression();
        if (accept("Step")) loop.step = expression();
        loop.body = for_body(loop.counter, at);
        return loop;
    }

    ForEach for_each(Position at) {
        const Slot element = assigned(expect_symbol());
        expect("In");
        return {element, expression(), for_body(element, at)};
    }

    With with_block(Position at) {
        With result{object_expression(), counted_block(with_depth_)};
        close("End", "With", at);
        return result;
    }

    // Jumps

    Transfer exit_statement() {
        if (context_.do_loops > 0 && accept("Do")) return {Flow::exit_do};
        if (context_.for_loops > 0 && accept("For")) return {Flow::exit_for};
        if (!context_.word.empty() && accept(context_.word)) return {Flow::exit_procedure};
        expected("the Do, For, Sub, Function or Property that this Exit is inside", Fault::invalid_exit);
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
        if (!accept("Class")) return member(at, nullptr);
        class_block(at);
        return true;
    }

    [[nodiscard]] bool sees_procedure(std::size_t ahead = 0) const {
        return sees("sub", ahead) || sees("function", ahead) ||
               (sees("property", ahead) &&
                (sees("get", ahead + 1) || sees("let", ahead + 1) || sees("set", ahead + 1)) &&
                peek(ahead + 2).kind == Token::Kind::name);
    }

    /// `default_member` is null outside a class.
    bool member(Position at, std::string* default_member) {
        const bool is_private = accept("Private");
        const bool has_access = is_private || accept("Public");
        const bool is_default = default_member && !is_private && sees_procedure(1) && accept("Default");
        refuse_unsupported_declaration(at);
        if (sees_procedure()) {
            if (!default_member) require_top_level("procedure");
            if (is_default && !default_member->empty())
                fail_syntax(Fault::second_default, "a class can have only one Default member.", at);
            if (is_default && sees("property") && !sees("get", 1))
                fail_syntax(Fault::default_not_get, "of a property, only the Get can be Default.", at);
            Procedure& added = program_.procedures.emplace_back();
            if (default_member) added.members = scope_;
            added.is_private = is_private;
            procedure(added, at);
            if (is_default) *default_member = folded(added.name);
        } else if (accept("Const")) {
            do constant();
            while (accept(","));
        } else if (has_access || accept("Dim")) {
            do variable(is_private);
            while (accept(","));
        } else {
            return false;
        }
        return true;
    }

    void refuse_unsupported_declaration(Position at) const {
        if (sees("static")) unsupported("Static", "Declare the variable outside the procedure.", at);
        const bool opens_block = peek(1).kind == Token::Kind::name && sees_line_end(2);
        if (((sees("type") || sees("enum")) && opens_block) ||
            (sees("declare") && (sees("sub", 1) || sees("function", 1)))) {
            unsupported(peek().spelling, "A script can declare variables, constants, procedures and classes.",
                        at);
        }
    }

    void require_top_level(std::string_view what) const {
        if (scope_ != &program_.main)
            expected(fmt::format("the end of '{}' before the next {}", scope_->name, what));
    }

    void procedure(Procedure& added, Position at) {
        const std::string_view word = accept("Property") ? "Property" : sees("sub") ? "Sub" : "Function";
        Procedure* const outer_scope = scope_;
        Context outer = std::exchange(context_, {word});
        const int outer_withs = std::exchange(with_depth_, 0);

        heading(added, take().key);
        added.body = block();
        close("End", word, at);
        check_labels();

        with_depth_ = outer_withs;
        context_ = std::move(outer);
        scope_ = outer_scope;
    }

    void class_block(Position at) {
        require_top_level("class");
        const Token& name = expect_name();
        const auto [found, is_new] = program_.classes.try_emplace(folded(name.spelling));
        if (!is_new)
            fail(Fault::name_redefined, fmt::format("there is a class '{}' already.", name.spelling),
                 name.at);
        scope_ = &found->second.members;
        scope_->name = name.spelling;
        std::string default_member;
        do {
            if (!sees_statement_end()) expected("the end of the statement", Fault::expected_statement_end);
            while (sees(":") || peek().kind == Token::Kind::line_end) take();
        } while (member(peek().at, &default_member));
        close("End", "Class", at);
        offer_members(found->second, default_member);
        scope_ = &program_.main;
    }

    Context context_;
    std::unordered_set<std::string> procedure_names_{"randomize", "stop"};
};

}  // namespace

std::unique_ptr<Program> parse(std::wstring_view source, Source kind, bool is_explicit) {
    auto program = std::make_unique<Program>();
    program->is_explicit = is_explicit;
    Parser parser{source, kind, *program};
    kind == Source::expression ? parser.run_on_expression() : parser.run();
    bind_names(*program, kind);
    return program;
}

}  // namespace mqport::script
