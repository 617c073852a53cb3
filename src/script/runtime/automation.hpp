// Calls to objects, all through IDispatch.
#pragma once

#include "runtime/arguments.hpp"

namespace mqport::script {

/// Raises an error, with the thread's error information, for a failure.
void check(HRESULT result);

/// An empty `member` is the default one. For an assignment, the last of `given` is the new value, unnamed.
Value invoke(const Value& object, const std::wstring& member, WORD flags, const Actuals& given = {});

/// What For Each walks: an array, or an object with a _NewEnum member.
class Elements {
public:
    explicit Elements(Value collection);
    std::optional<Value> next();

private:
    Value source_;
    ComPtr<IEnumVARIANT> enumerator_;
    std::size_t taken_ = 0;
};

}  // namespace mqport::script
