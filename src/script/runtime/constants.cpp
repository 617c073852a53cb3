#include "runtime/constants.hpp"

#include <idl/type_library.hpp>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace mqport::script {
namespace {

// clang-format off
constexpr std::pair<const char*, SHORT> number_constants[] = {
    {"vbtrue", -1}, {"vbfalse", 0}, {"vbusedefault", -2}, {"vbbinarycompare", 0}, {"vbtextcompare", 1},
    {"vbdatabasecompare", 2},
    {"vbempty", VT_EMPTY}, {"vbnull", VT_NULL}, {"vbinteger", VT_I2}, {"vblong", VT_I4}, {"vbsingle", VT_R4},
    {"vbdouble", VT_R8}, {"vbcurrency", VT_CY}, {"vbdate", VT_DATE}, {"vbstring", VT_BSTR},
    {"vbobject", VT_DISPATCH}, {"vberror", VT_ERROR}, {"vbboolean", VT_BOOL}, {"vbvariant", VT_VARIANT},
    {"vbdataobject", VT_UNKNOWN}, {"vbdecimal", VT_DECIMAL}, {"vbbyte", VT_UI1}, {"vbarray", VT_ARRAY},
    {"vbusesystem", 0}, {"vbusesystemdayofweek", 0}, {"vbsunday", 1}, {"vbmonday", 2}, {"vbtuesday", 3},
    {"vbwednesday", 4}, {"vbthursday", 5}, {"vbfriday", 6}, {"vbsaturday", 7},
    {"vbfirstjan1", 1}, {"vbfirstfourdays", 2}, {"vbfirstfullweek", 3},
    {"vbgeneraldate", 0}, {"vblongdate", 1}, {"vbshortdate", 2}, {"vblongtime", 3}, {"vbshorttime", 4},
    {"vbokonly", 0}, {"vbokcancel", 1}, {"vbabortretryignore", 2}, {"vbyesnocancel", 3}, {"vbyesno", 4},
    {"vbretrycancel", 5}, {"vbcritical", 16}, {"vbquestion", 32}, {"vbexclamation", 48}, {"vbinformation", 64},
    {"vbdefaultbutton1", 0}, {"vbdefaultbutton2", 256}, {"vbdefaultbutton3", 512}, {"vbdefaultbutton4", 768},
    {"vbapplicationmodal", 0}, {"vbsystemmodal", 4096},
    {"vbok", 1}, {"vbcancel", 2}, {"vbabort", 3}, {"vbretry", 4}, {"vbignore", 5}, {"vbyes", 6}, {"vbno", 7}};

constexpr std::pair<const char*, LONG> long_constants[] = {
    {"vbobjecterror", MAKE_HRESULT(SEVERITY_ERROR, FACILITY_ITF, 0)},
    {"vbblack", 0}, {"vbred", 0xFF}, {"vbgreen", 0xFF00}, {"vbyellow", 0xFFFF}, {"vbblue", 0xFF0000},
    {"vbmagenta", 0xFF00FF}, {"vbcyan", 0xFFFF00}, {"vbwhite", 0xFFFFFF}, {"vbmsgboxhelpbutton", 0x4000},
    {"vbmsgboxsetforeground", 0x10000}, {"vbmsgboxright", 0x80000}, {"vbmsgboxrtlreading", 0x100000}};

constexpr std::pair<const char*, std::wstring_view> string_constants[] = {
    {"vbcr", L"\r"}, {"vblf", L"\n"}, {"vbcrlf", L"\r\n"}, {"vbnewline", L"\r\n"}, {"vbtab", L"\t"},
    {"vbformfeed", L"\f"}, {"vbverticaltab", L"\v"}, {"vbnullchar", {L"\0", 1}}, {"vbnullstring", L""}};
// clang-format on

}  // namespace

std::optional<Value> find_msmq_constant(const std::string& name) {
    static const auto constants = [] {
        std::unordered_map<std::string, LONG> all{{"infinite", -1}};
        for (const auto& each : type_library::constants) all.emplace(folded(each.name), each.value);
        return all;
    }();
    const auto found = constants.find(name);
    return found == constants.end() ? std::nullopt : std::optional{Value{found->second}};
}

std::optional<Value> find_language_constant(const std::string& name) {
    if (!name.starts_with("vb")) return std::nullopt;
    for (const auto& [known, value] : long_constants) {
        if (name == known) return Value{value};
    }
    for (const auto& [known, value] : number_constants) {
        if (name == known) return Value{value};
    }
    for (const auto& [known, value] : string_constants) {
        if (name == known) return Value{value};
    }
    return std::nullopt;
}

}  // namespace mqport::script
