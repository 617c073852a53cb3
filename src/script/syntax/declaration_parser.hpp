// The middle layer of the parser: variables, constants, parameters and members.
#pragma once

#include "syntax/expression_parser.hpp"

namespace mqport::script {

class DeclarationParser : protected ExpressionParser {
protected:
    using ExpressionParser::ExpressionParser;

    Symbol& declare(const Token& name, Symbol::Kind kind);
    void constant();
    void variable(bool is_private);
    ReDim redim(bool preserves);
    /// Reads a procedure's name, parameters and type, declares it in the scope, and makes it the scope.
    /// `kind` is the folded word before the name.
    void heading(Procedure& procedure, std::string_view kind);
    /// Lists what others may use. `default_member` may be empty.
    static void offer_members(Class& definition, const std::string& default_member);

private:
    std::vector<Bound> bounds(bool are_constant);
    void parameter();
};

}  // namespace mqport::script
