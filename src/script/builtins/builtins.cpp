#include "builtins/builtins.hpp"

#include <unordered_map>

#include "runtime/error.hpp"

namespace mqport::script {

Value Builtin::call(Host& host, Actuals given) const {
    if (takes != Takes::anything) {
        for (Value& value : given.values) value = plain(std::move(value));
    }
    const Arguments arguments{signature, std::move(given)};
    if (takes == Takes::nullable && arguments[0].is_null()) return Value::null();
    return body(host, arguments);
}

const Builtin* find_builtin(const std::string& name) {
    static const auto all = [] {
        std::unordered_map<std::string, const Builtin*> by_name;
        for (const auto table : {date_functions(), engine_functions(), host_functions(), number_functions(),
                                 string_functions(), type_functions(), visual_basic_functions()}) {
            for (const Builtin& each : table) by_name.emplace(folded(each.signature.name), &each);
        }
        return by_name;
    }();
    const auto found = all.find(name);
    return found == all.end() ? nullptr : found->second;
}

void refuse_if_visual_basic(const std::string& name) {
    constexpr std::pair<std::string_view, std::string_view> only_there[] = {
        {"Use WScript.Echo.", "Debug Print"},
        {"Use WScript.Sleep, which runs event handlers.", "DoEvents"},
        {"Create an MSMQ.MSMQApplication, and use its members.",
         "MSMQApplication MachineIdOfMachineName MachineNameOfMachineId"},
        {"Use the functions of VBScript.", "CDec Choose CVar Dir Environ IIf Shell StrConv Switch"},
    };
    for (const auto& [remedy, names] : only_there) {
        if (position_in(names, name)) unsupported("Visual Basic's " + name, remedy);
    }
}

const char* remedy_if_left_out(const std::string& name) {
    constexpr std::pair<const char*, std::string_view> left_out[] = {
        {"There is no WMI or Active Directory. MSMQManagement has a queue's counts.", "GetObject"},
        {"There is nowhere to show a picture.", "LoadPicture"},
    };
    for (const auto& [remedy, names] : left_out) {
        if (position_in(names, name)) return remedy;
    }
    return nullptr;
}

}  // namespace mqport::script
