#include <generator/parser.hpp>
#include <map>
#include <support/catch.hpp>

namespace parsing {
namespace {

using std::string;

const string uuid_a = "uuid(0000000a-0000-0000-0000-000000000000)";
const string uuid_b = "uuid(0000000b-0000-0000-0000-000000000000)";

/// The declarations start on line 1 of idl/part.idl.
mqport::idl::Library parse_part(const string& declarations) {
    const std::map<string, string> files{{"idl/main.idl",
                                          "import \"oaidl.idl\";\n"
                                          "[uuid(00000001-0000-0000-0000-000000000000)] library L {\n"
                                          "#include \"part.idl\"\n"
                                          "};\n"},
                                         {"idl/part.idl", declarations}};
    return mqport::idl::parse("idl/main.idl", [&](const string& path) {
        return files.contains(path) ? std::optional{files.at(path)} : std::nullopt;
    });
}

/// The methods start on line 2.
string dual(const string& methods) {
    return "[object, dual, " + uuid_a + "] interface IA : IDispatch {\n" + methods + "};";
}

TEST_CASE("The parser reads an interface and its base", "[parser]") {
    const auto library = parse_part(
        dual("/* a\r\n comment */ [id(0x10), propputref] HRESULT Peer([in] IA* peer); // another\r\n") +
        "[object, dual, " + uuid_b + "] interface IB : IA {" +
        "[id(DISPID_NEWENUM)] HRESULT Find([in, optional] VARIANT* key, [out, retval] long* found);};");
    const auto methods = library.all_methods(library.interfaces.at(1));
    REQUIRE(methods.size() == 2);
    CHECK(library.interfaces[1].uuid.digits == "0000000b000000000000000000000000");
    CHECK(methods[0]->vtable_name() == "putref_Peer");
    CHECK(methods[0]->dispid == 16);
    CHECK(methods[1]->dispid == -4);
    CHECK(methods[1]->parameters.at(0).optional);
    CHECK(methods[1]->retval()->type.c_spelling() == "LONG*");
}

TEST_CASE("An error names its file, line and cause", "[parser]") {
    struct Row {
        string declarations;
        int line;
        string message;
    };
    const string first = "[id(1)] HRESULT A();\n";
    const string getter = "[id(1), propget] HRESULT A([out, retval] long* a);\n";
    const std::vector<Row> rows{
        {"\n\n@", 3, "unexpected character '@'"},
        {"\n/* open\n", 2, "this comment has no end"},
        {"/*\n\n*/ \"open\n\"", 3, "this string has no end"},
        {"#define X 1", 1, "the only directive is #include \"file\""},
        {"\n#include \"gone.idl\"", 2, "cannot read 'idl/gone.idl'"},
        {"#include \"part.idl\"", 1, "includes nest too deeply; is there a cycle?"},
        {"struct S;", 1, "expected a declaration, found 'struct'"},
        {"const long A = 1;", 1, "expected DWORD or HRESULT, found 'long'"},
        {"const DWORD 1A = 1;", 1, "expected a name, found '1A'"},
        {"const DWORD A = 0x100000000;", 1, "expected a 32-bit number, found '0x100000000'"},
        {"const DWORD A = 12z;", 1, "expected a 32-bit number, found '12z'"},
        {"typedef enum E { A = 1,\nA = 2 } E;", 2, "'A' is already defined"},
        {"interface INever;", 1, "'INever' is never defined"},
        {"[uuid(1234)] coclass C {};", 1, "'1234' is not a UUID"},
        {"coclass C {};", 1, "the attribute 'uuid' is missing"},
        {dual("") + "\n[" + uuid_a + "] coclass C {};", 3, "this UUID is already in use"},
        {"[" + uuid_a + "] coclass C {\ninterface IX; };", 2, "unknown interface 'IX'"},
        {"[dual, " + uuid_a + "] interface IA : IX {};", 1,
         "the base 'IX' is not IDispatch or an earlier dual interface"},
        {dual("[id(1)] HRESULT A()\n"), 3, "expected ';', found '}'"},
        {dual("[id(1)] void A();"), 2, "expected 'HRESULT', found 'void'"},
        {dual("HRESULT A();"), 2, "the attribute 'id' is missing"},
        {dual("[id(1), vararg] HRESULT A();"), 2, "the attribute 'vararg' is not supported here"},
        {dual("[id(1), propget, propput] HRESULT A();"), 2, "a method can be only one accessor"},
        {dual("[id(1), propget] HRESULT A();"), 2, "a propget needs a retval"},
        {dual("[id(1), propput] HRESULT A();"), 2, "a propput needs a value and no retval"},
        {dual("[id(1)] HRESULT A([in] float a);"), 2, "unknown type 'float'"},
        {dual("[id(1)] HRESULT A([out] long* a);"), 2, "a parameter must be [in] or [out, retval]"},
        {dual("[id(1)] HRESULT A([out, retval] IA* a);"), 2, "'a' must have type IA**"},
        {dual("[id(1)] HRESULT A([in, optional] long a);"), 2, "only an [in] VARIANT can be optional"},
        {dual("[id(1)] HRESULT A([out, retval] long* a, [in] long b);"), 2,
         "the retval must be the last parameter"},
        {dual("[id(1)] HRESULT A([in, optional] VARIANT* a, [in] long b);"), 2,
         "'b' is required but follows an optional parameter"},
        {dual(first + "[id(2)] HRESULT A();"), 3, "'A' is already defined"},
        {dual(first + "[id(1)] HRESULT B();"), 3, "'B' has the same id as 'A'"},
        {dual(getter + "[id(2), propput] HRESULT A([in] long a);"), 3,
         "the accessors of 'A' have different ids"},
    };
    for (const auto& row : rows) {
        CAPTURE(row.declarations);
        CHECK_THROWS_WITH(parse_part(row.declarations),
                          "idl/part.idl:" + std::to_string(row.line) + ": error: " + row.message);
    }
}

TEST_CASE("An unclosed block is reported at the end of the file", "[parser]") {
    CHECK_THROWS_WITH(parse_part("[" + uuid_a + "] coclass C {"),
                      "idl/main.idl:5: error: expected a declaration, found the end of the file");
}

}  // namespace
}  // namespace parsing
