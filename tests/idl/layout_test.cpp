// Compares the compiled header and tables with an independent record of the Windows interfaces.
#include <algorithm>
#include <cstring>
#include <fstream>
#include <generator/parser.hpp>
#include <idl/dispatch_tables.hpp>
#include <map>
#include <mqport/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "c_layout.h"

namespace layout {
namespace {

using nlohmann::json;
using std::string;

std::ifstream open_reference(const string& name) {
    std::ifstream file{REFERENCE_DIR "/" + name};
    if (!file) WARN("Skipped: no reference file " << name << "; see MQPORT_REFERENCE_DIR");
    return file;
}

string text_of(REFGUID guid) {
    char text[37];
    const auto* tail = guid.Data4;
    std::snprintf(text, sizeof text, "%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x", guid.Data1,
                  guid.Data2, guid.Data3, tail[0], tail[1], tail[2], tail[3], tail[4], tail[5], tail[6],
                  tail[7]);
    return text;
}

// Itanium C++ ABI 2.3: a pointer to a virtual function starts with its byte offset in the vtable, plus 1
// except on ARM.
template <class Pointer>
int slot_of(Pointer method) {
    std::size_t offset = 0;
    std::memcpy(&offset, &method, sizeof offset);
    return static_cast<int>(offset / sizeof(void*));
}

struct CompiledGuid {
    const char* name;
    GUID constant;
    GUID of_type;
    const char* base;
};

struct CompiledMethod {
    const char* name;
    int slot;
    const char* types;
};

struct CompiledConstant {
    const char* name;
    DWORD value;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define LIST_INTERFACE(Interface, Base, iid) static_assert(std::is_base_of_v<Base, Interface>);
#include <declarations.inc>

const CompiledGuid guids[] = {
#define LIST_INTERFACE(Interface, Base, iid) {#Interface, iid, __uuidof(Interface), #Base},
#define LIST_COCLASS(Class) {#Class, CLSID_##Class, __uuidof(Class), ""},
#include <declarations.inc>
};

// The cast compiles only if the header's method has exactly these parameter types.
const CompiledMethod methods[] = {
#define LIST_METHOD(Interface, method, types) \
    {#Interface "::" #method, slot_of(static_cast<HRESULT(Interface::*) types>(&Interface::method)), #types},
#include <declarations.inc>
};

const mqport::dispatch::Table tables[] = {
#define LIST_TABLE(Interface) mqport::InterfaceTraits<Interface>::table,
#include <declarations.inc>
};

const CompiledConstant constants[] = {
#define LIST_CONSTANT(name) {#name, static_cast<DWORD>(name)},
#include <declarations.inc>
};
// NOLINTEND(bugprone-macro-parentheses)

template <class Rows>
const auto& named(const Rows& rows, const string& name) {
    for (const auto& row : rows) {
        if (row.name == name) return row;
    }
    throw std::runtime_error{name + " is not declared"};
}

void check_guid(const string& name, const string& expected) {
    CHECK(text_of(named(guids, name).constant) == expected);
    CHECK(text_of(named(guids, name).of_type) == expected);
}

void check_declaration(const mqport::idl::Method& method, const json& expected) {
    auto parameters = json::array();
    for (const auto& parameter : method.parameters) {
        parameters.push_back({{"name", parameter.name},
                              {"type", parameter.type.name + string(parameter.type.pointers, '*')},
                              {"dir", parameter.retval ? "retval" : "in"}});
        if (parameter.optional) parameters.back()["optional"] = true;
    }
    auto expected_parameters = expected.at("params");
    for (auto& parameter : expected_parameters) parameter.erase("default");
    CHECK(method.vtable_name() == expected.at("name").get<string>());
    CHECK(method.dispid == expected.at("dispid").get<DISPID>());
    CHECK(parameters.dump() == expected_parameters.dump());
}

void check_vtable(const string& qualified_name, const json& expected) {
    string types;
    for (const auto& parameter : expected.at("params")) {
        const auto type = parameter.at("type").get<string>();
        types += (types.empty() ? "" : ", ") + (type.starts_with("long") ? "LONG" + type.substr(4) : type);
    }
    CHECK(named(methods, qualified_name).types == '(' + types + ')');
    CHECK(named(methods, qualified_name).slot == expected.at("slot").get<int>());
    CHECK(slot_in_c(qualified_name.c_str()) == expected.at("slot").get<int>());
}

VARTYPE vartype_for(string type) {
    static const std::map<string, VARTYPE> types{
        {"long", VT_I4},   {"short", VT_I2},        {"VARIANT_BOOL", VT_BOOL}, {"HRESULT", VT_ERROR},
        {"BSTR", VT_BSTR}, {"VARIANT", VT_VARIANT}, {"IUnknown", VT_UNKNOWN}};
    std::erase(type, '*');
    return types.contains(type) ? types.at(type) : VARTYPE{VT_DISPATCH};
}

void check_dispatch(const mqport::dispatch::Member& member, const json& expected) {
    static const std::map<WORD, string> prefixes{{DISPATCH_METHOD, ""},
                                                 {DISPATCH_PROPERTYGET, "get_"},
                                                 {DISPATCH_PROPERTYPUT, "put_"},
                                                 {DISPATCH_PROPERTYPUTREF, "putref_"}};
    CHECK(prefixes.at(member.kind) + member.name == expected.at("name").get<string>());
    CHECK(member.id == expected.at("dispid").get<DISPID>());
    const auto& parameters = expected.at("params");
    const bool returns = !parameters.empty() && parameters.back().at("dir") == "retval";
    CHECK(member.result == (returns ? vartype_for(parameters.back().at("type")) : VARTYPE{VT_EMPTY}));
    REQUIRE(member.parameters.size() == parameters.size() - (returns ? 1 : 0));
    for (std::size_t i = 0; i < member.parameters.size(); ++i) {
        CHECK(member.parameters[i].name == parameters[i].at("name").get<string>());
        CHECK(member.parameters[i].type == vartype_for(parameters[i].at("type")));
        CHECK(member.parameters[i].optional == parameters[i].value("optional", false));
    }
}

TEST_CASE("Every interface has the IID, slots, DISPIDs and parameters of Windows", "[reference]") {
    auto file = open_reference("interfaces.json");
    if (!file) return;
    const auto reference = json::parse(file);
    const auto library = mqport::idl::parse(IDL_FILE, mqport::idl::read_file);
    CHECK(library.interfaces.size() == 43);
    CHECK(reference.at("interfaces").size() == 43);

    for (const auto& expected : reference.at("interfaces")) {
        const auto name = expected.at("name").get<string>();
        CAPTURE(name);
        check_guid(name, expected.at("iid"));
        CHECK(named(guids, name).base == expected.at("base").get<string>());
        const auto& declared = named(library.interfaces, name);
        REQUIRE(declared.dispatch_only == (expected.at("kind") == "dispinterface"));
        REQUIRE(declared.methods.size() == expected.at("methods").size());
        for (std::size_t i = 0; i < declared.methods.size(); ++i) {
            const auto& method = expected.at("methods")[i];
            const auto qualified_name = name + "::" + method.at("name").get<string>();
            CAPTURE(qualified_name);
            check_declaration(declared.methods[i], method);
            if (declared.dispatch_only) continue;
            check_vtable(qualified_name, method);
            REQUIRE(named(tables, name).members.size() == declared.methods.size());
            check_dispatch(named(tables, name).members[i], method);
        }
    }
}

TEST_CASE("Every coclass has the CLSID and interfaces of Windows", "[reference]") {
    auto file = open_reference("interfaces.json");
    if (!file) return;
    const auto reference = json::parse(file);
    const auto library = mqport::idl::parse(IDL_FILE, mqport::idl::read_file);
    CHECK(text_of(LIBID_MSMQ) == reference.at("library").at("libid").get<string>());
    CHECK(library.coclasses.size() == 15);
    CHECK(reference.at("coclasses").size() == 15);

    for (auto expected : reference.at("coclasses")) {
        const auto name = expected.at("name").get<string>();
        CAPTURE(name);
        check_guid(name, expected.at("clsid"));
        json declared;
        for (const auto& member : named(library.coclasses, name).members) {
            if (member.is_default) declared[member.is_source ? "source" : "default"] = member.interface_name;
            if (!member.is_source) declared["interfaces"].push_back(member.interface_name);
        }
        for (const auto* key : {"name", "clsid", "progids"}) expected.erase(key);
        CHECK(declared.dump() == expected.dump());
    }
}

TEST_CASE("Every enumerator and result code has the value of Windows", "[reference]") {
    auto file = open_reference("constants.tsv");
    if (!file) return;
    std::map<string, DWORD> expected;
    std::map<DWORD, std::vector<string>> names_of_codes;  // A few codes have two spellings.
    string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        std::istringstream fields{line};
        string name, value, group, header;
        for (auto* field : {&name, &value, &group, &header}) std::getline(fields, *field, '\t');
        if (!value.starts_with("0x")) continue;
        CAPTURE(name);
        expected[name] = static_cast<DWORD>(std::stoul(value, nullptr, 16));
        const bool is_msmq_code = group == "MQERROR" || group == "MQWARNING";
        if (is_msmq_code || header.find("mqoai.h") != string::npos) CHECK_NOTHROW(named(constants, name));
        if (is_msmq_code || group == "com_hresult") names_of_codes[expected[name]].push_back(name);
    }
    for (const auto& [code, names] : names_of_codes) {
        CAPTURE(names);
        CHECK(std::count(names.begin(), names.end(), mqport::hresult_name(static_cast<HRESULT>(code))) == 1);
    }
    expected.at("MQ_MAX_MSG_LABEL_LEN") -= 1;  // The table has mq.h's value, which counts the terminator.

    for (const auto& constant : constants) {
        CAPTURE(constant.name);
        CHECK(constant.value == expected.at(constant.name));
    }
}

TEST_CASE("C and C++ agree on every vtable slot", "[header]") {
    CHECK(std::size(methods) == 640);
    for (const auto& method : methods) {
        CAPTURE(method.name);
        CHECK(slot_in_c(method.name) == method.slot);
    }
}

}  // namespace
}  // namespace layout
