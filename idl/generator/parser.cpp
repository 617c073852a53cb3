#include "parser.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <set>

namespace mqport::idl {
namespace {

std::string describe(const Token& token) {
    return token.kind == Token::Kind::end ? "the end of the file" : "'" + token.text + "'";
}

/// Any value that fits 32 bits, signed or not.
std::int64_t to_number(const Token& token) {
    if (token.text == "DISPID_VALUE") return 0;
    if (token.text == "DISPID_NEWENUM") return -4;
    const bool hex = token.text.starts_with("0x");
    const char* last = token.text.data() + token.text.size();
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(token.text.data() + (hex ? 2 : 0), last, value, hex ? 16 : 10);
    if (error != std::errc{} || stop != last || value < INT32_MIN || value > UINT32_MAX) {
        throw Error{token.where, "expected a 32-bit number, found " + describe(token)};
    }
    return value;
}

Uuid to_uuid(const Token& token) {
    constexpr std::string_view shape = "00000000-0000-0000-0000-000000000000";
    const auto fits = [](char wanted, unsigned char c) {
        return wanted == '-' ? c == '-' : std::isxdigit(c) != 0;
    };
    if (!std::equal(shape.begin(), shape.end(), token.text.begin(), token.text.end(), fits)) {
        throw Error{token.where, describe(token) + " is not a UUID"};
    }
    Uuid uuid;
    for (const unsigned char c : token.text) {
        if (c != '-') uuid.digits += static_cast<char>(std::tolower(c));
    }
    return uuid;
}

/// A list in square brackets.
struct Attributes {
    Location where;
    std::map<std::string, Token> arguments;

    bool has(const std::string& name) const { return arguments.contains(name); }

    const Token& required(const std::string& name) const {
        if (!has(name)) throw Error{where, "the attribute '" + name + "' is missing"};
        return arguments.at(name);
    }

    void allow_only(std::initializer_list<std::string_view> allowed) const {
        for (const auto& [name, argument] : arguments) {
            if (std::find(allowed.begin(), allowed.end(), name) != allowed.end()) continue;
            throw Error{argument.where, "the attribute '" + name + "' is not supported here"};
        }
    }
};

/// Invoke has one way to pass each type, so the other shapes are refused.
void check_shape(const Parameter& parameter, const Location& where) {
    const auto& type = parameter.type;
    const bool variant_pointer = type.name == "VARIANT" && type.pointers == 1;
    const int pointers = (type.value_type() ? 0 : 1) + (parameter.retval ? 1 : 0);
    if (type.pointers != pointers && !variant_pointer) {
        throw Error{where,
                    "'" + parameter.name + "' must have type " + type.name + std::string(pointers, '*')};
    }
    if (parameter.optional && (type.name != "VARIANT" || parameter.retval)) {
        throw Error{where, "only an [in] VARIANT can be optional"};
    }
}

void check_signature(const Method& method, const Location& where) {
    const auto& parameters = method.parameters;
    for (std::size_t i = 1; i < parameters.size(); ++i) {
        if (parameters[i - 1].retval) throw Error{where, "the retval must be the last parameter"};
        if (parameters[i - 1].optional && !parameters[i].optional && !parameters[i].retval) {
            throw Error{where, "'" + parameters[i].name + "' is required but follows an optional parameter"};
        }
    }
    if (method.kind == MethodKind::get && !method.retval()) throw Error{where, "a propget needs a retval"};
    const bool assigns = method.kind == MethodKind::put || method.kind == MethodKind::putref;
    if (assigns && (parameters.empty() || method.retval())) {
        throw Error{where, "a propput needs a value and no retval"};
    }
}

/// A name and a DISPID must mean each other throughout an interface and its bases.
void check_distinct(const Method& method, const std::vector<const Method*>& earlier, const Location& where) {
    for (const auto* other : earlier) {
        const bool same_name = other->name == method.name;
        const bool accessors = other->kind != MethodKind::method && method.kind != MethodKind::method;
        if (same_name && (other->kind == method.kind || !accessors)) {
            throw Error{where, "'" + method.name + "' is already defined"};
        }
        if (same_name && other->dispid != method.dispid) {
            throw Error{where, "the accessors of '" + method.name + "' have different ids"};
        }
        if (!same_name && other->dispid == method.dispid) {
            throw Error{where, "'" + method.name + "' has the same id as '" + other->name + "'"};
        }
    }
}

class Parser {
public:
    explicit Parser(std::vector<Token> tokens) : tokens_{std::move(tokens)} {}

    Library parse_file() {
        while (accept("import")) {
            expect_string("oaidl.idl");
            expect(";");
        }
        const auto attributes = parse_attributes();
        attributes.allow_only({"uuid", "version"});
        expect("library");
        library_.name = parse_name();
        library_.uuid = unique_uuid(attributes);
        expect("{");
        while (!accept("}")) parse_declaration();
        accept(";");
        if (peek().kind != Token::Kind::end) unexpected("the end of the file");
        for (const auto& [name, where] : forward_declared_) {
            if (!library_.find_interface(name)) throw Error{where, "'" + name + "' is never defined"};
        }
        return std::move(library_);
    }

private:
    const Token& peek() const { return tokens_[position_]; }

    [[noreturn]] void unexpected(const std::string& wanted) const {
        throw Error{peek().where, "expected " + wanted + ", found " + describe(peek())};
    }

    bool accept(std::string_view text) {
        if (peek().kind == Token::Kind::string || peek().text != text) return false;
        ++position_;
        return true;
    }

    void expect(const std::string& text) {
        if (!accept(text)) unexpected("'" + text + "'");
    }

    void expect_string(const std::string& text) {
        if (peek().kind != Token::Kind::string || peek().text != text) unexpected('"' + text + '"');
        ++position_;
    }

    const Token& parse_word() {
        if (peek().kind != Token::Kind::word) unexpected("a value");
        return tokens_[position_++];
    }

    std::string parse_name() {
        const auto& text = peek().text;
        if (peek().kind != Token::Kind::word || std::isdigit(static_cast<unsigned char>(text.front())) ||
            text.find_first_of("-.") != std::string::npos) {
            unexpected("a name");
        }
        return parse_word().text;
    }

    /// A name in the one scope that the generated headers have.
    std::string parse_new_name() {
        const auto& where = peek().where;
        auto name = parse_name();
        if (!defined_names_.insert(name).second) throw Error{where, "'" + name + "' is already defined"};
        return name;
    }

    Uuid unique_uuid(const Attributes& attributes) {
        const auto& token = attributes.required("uuid");
        auto uuid = to_uuid(token);
        if (!used_uuids_.insert(uuid.digits).second) throw Error{token.where, "this UUID is already in use"};
        return uuid;
    }

    Attributes parse_attributes() {
        Attributes attributes{peek().where, {}};
        if (!accept("[")) return attributes;
        do {
            Token argument{Token::Kind::word, "", peek().where};
            const auto name = parse_name();
            if (accept("(")) {
                argument = parse_word();
                expect(")");
            }
            attributes.arguments[name] = argument;
        } while (accept(","));
        expect("]");
        return attributes;
    }

    void parse_declaration() {
        if (accept("importlib")) {
            expect("(");
            expect_string("stdole2.tlb");
            expect(")");
        } else if (accept("typedef")) {
            parse_enumeration();
        } else if (accept("const")) {
            if (peek().text != "DWORD" && peek().text != "HRESULT") unexpected("DWORD or HRESULT");
            auto type = parse_name();
            library_.constants.push_back({std::move(type), parse_constant()});
        } else if (accept("interface")) {
            const auto& where = peek().where;
            forward_declared_.emplace(parse_name(), where);
        } else {
            const auto attributes = parse_attributes();
            if (accept("interface")) {
                parse_interface(attributes);
            } else if (accept("dispinterface")) {
                parse_dispinterface(attributes);
            } else if (accept("coclass")) {
                parse_coclass(attributes);
            } else {
                unexpected("a declaration");
            }
        }
        expect(";");
    }

    Constant parse_constant() {
        auto name = parse_new_name();
        expect("=");
        return {std::move(name), to_number(parse_word())};
    }

    void parse_enumeration() {
        expect("enum");
        Enumeration enumeration{parse_new_name(), {}};
        expect("{");
        do {
            enumeration.members.push_back(parse_constant());
        } while (accept(","));
        expect("}");
        expect(enumeration.name);
        library_.enumerations.push_back(std::move(enumeration));
    }

    void parse_interface(const Attributes& attributes) {
        attributes.allow_only({"object", "uuid", "dual"});
        attributes.required("dual");
        auto name = parse_new_name();
        expect(":");
        const auto& where = peek().where;
        auto base_name = parse_name();
        const auto* base = library_.find_interface(base_name);
        if (base_name != "IDispatch" && (!base || base->dispatch_only)) {
            throw Error{where, "the base '" + base_name + "' is not IDispatch or an earlier dual interface"};
        }
        expect("{");
        parse_methods({std::move(name), std::move(base_name), unique_uuid(attributes), false, {}});
    }

    void parse_dispinterface(const Attributes& attributes) {
        attributes.allow_only({"uuid"});
        auto name = parse_new_name();
        for (const auto* text : {"{", "properties", ":", "methods", ":"}) expect(text);
        parse_methods({std::move(name), "IDispatch", unique_uuid(attributes), true, {}});
    }

    void parse_methods(Interface empty) {
        // Added first, because its methods may name it.
        auto& interface = library_.interfaces.emplace_back(std::move(empty));
        while (!accept("}")) {
            const auto& where = peek().where;
            auto method = parse_method(interface.dispatch_only ? "void" : "HRESULT");
            check_signature(method, where);
            check_distinct(method, library_.all_methods(interface), where);
            interface.methods.push_back(std::move(method));
        }
    }

    Method parse_method(const std::string& return_type) {
        const auto attributes = parse_attributes();
        attributes.allow_only({"id", "propget", "propput", "propputref"});
        expect(return_type);
        Method method;
        method.dispid = static_cast<std::int32_t>(to_number(attributes.required("id")));
        if (attributes.arguments.size() > 2)
            throw Error{attributes.where, "a method can be only one accessor"};
        if (attributes.has("propget")) method.kind = MethodKind::get;
        if (attributes.has("propput")) method.kind = MethodKind::put;
        if (attributes.has("propputref")) method.kind = MethodKind::putref;
        method.name = parse_name();
        expect("(");
        if (!accept(")")) {
            do {
                method.parameters.push_back(parse_parameter());
            } while (accept(","));
            expect(")");
        }
        expect(";");
        return method;
    }

    Parameter parse_parameter() {
        const auto attributes = parse_attributes();
        attributes.allow_only({"in", "out", "retval", "optional"});
        Parameter parameter;
        parameter.retval = attributes.has("retval");
        parameter.optional = attributes.has("optional");
        if (attributes.has("out") != parameter.retval || attributes.has("in") == parameter.retval) {
            throw Error{attributes.where, "a parameter must be [in] or [out, retval]"};
        }
        parameter.type = parse_type();
        parameter.name = parse_name();
        check_shape(parameter, attributes.where);
        return parameter;
    }

    Type parse_type() {
        const auto& where = peek().where;
        Type type{parse_name()};
        if (!type.value_type() && type.name != "IUnknown" && type.name != "IDispatch" &&
            !forward_declared_.contains(type.name) && !library_.find_interface(type.name)) {
            throw Error{where, "unknown type '" + type.name + "'"};
        }
        while (accept("*")) ++type.pointers;
        return type;
    }

    void parse_coclass(const Attributes& attributes) {
        attributes.allow_only({"uuid"});
        Coclass coclass{parse_new_name(), unique_uuid(attributes), {}};
        expect("{");
        while (!accept("}")) {
            const auto role = parse_attributes();
            role.allow_only({"default", "source"});
            if (!accept("dispinterface")) expect("interface");
            auto name = parse_name();
            if (!library_.find_interface(name)) throw Error{role.where, "unknown interface '" + name + "'"};
            coclass.members.push_back({std::move(name), role.has("default"), role.has("source")});
            expect(";");
        }
        library_.coclasses.push_back(std::move(coclass));
    }

    std::vector<Token> tokens_;
    std::size_t position_ = 0;
    Library library_;
    std::set<std::string> defined_names_;
    std::set<std::string> used_uuids_;
    std::map<std::string, Location> forward_declared_;
};

}  // namespace

Library parse(const std::string& path, const ReadFile& read) {
    return Parser{tokenize(path, read)}.parse_file();
}

}  // namespace mqport::idl
