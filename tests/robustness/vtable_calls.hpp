// Calls any method of the IDL through its vtable, with arguments that are chosen at run time.
#pragma once

#include <mqoai.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace robustness {

/// `self` points to the method's own interface. Each argument is taken from its VARIANT, or is null or zero
/// if it has none; an out parameter points into its VARIANT.
using VtableCall = std::function<HRESULT(IDispatch* self, VARIANT* const* arguments)>;

struct Declarations {
    std::map<std::string, IID> interfaces;
    /// By "IMSMQMessage::get_Label".
    std::map<std::string, VtableCall> methods;
    std::vector<CLSID> classes;
};
const Declarations& declarations();

}  // namespace robustness
