// IDispatch for a dual interface, driven by a table of its members ([MS-OAUT] 3.1.4). Not exported.
#pragma once

#include <oaidl.h>

#include <span>

namespace mqport::dispatch {

struct Parameter {
    const char* name;
    VARTYPE type;  // VT_VARIANT takes any value.
    bool optional;
    const IID* iid;  // The interface wanted from an object; otherwise null.
};

struct Member {
    const char* name;
    DISPID id;
    WORD kind;       // One DISPATCH_ flag.
    VARTYPE result;  // VT_EMPTY when there is none.
    std::span<const Parameter> parameters;
    /// Calls the method with one VARIANT of the right type for each parameter, and one more for the result.
    HRESULT (*call)(IDispatch* self, VARIANT* arguments);
};

struct Table {
    const char* name;
    std::span<const Member> members;
    const Table* base;
};

/// An interface pointer and the table for that very interface.
struct Target {
    IDispatch* object = nullptr;
    const Table* table = nullptr;
};

/// Lends a typed out pointer to one call, then stores the object in a VARIANT.
template <class Interface>
class ObjectResult {
public:
    explicit ObjectResult(VARIANT& result) noexcept : result_{result} {}
    ObjectResult(const ObjectResult&) = delete;
    ObjectResult& operator=(const ObjectResult&) = delete;
    ~ObjectResult() { store(object_); }

    Interface** put() noexcept { return &object_; }

private:
    void store(IDispatch* object) noexcept { result_.pdispVal = object; }
    void store(IUnknown* object) noexcept { result_.punkVal = object; }

    VARIANT& result_;
    Interface* object_ = nullptr;
};

MQPORT_HIDDEN HRESULT get_type_info_count(UINT* count) noexcept;
MQPORT_HIDDEN HRESULT get_type_info(ITypeInfo** info) noexcept;
MQPORT_HIDDEN HRESULT get_ids_of_names(const Table& table, REFIID reserved, LPOLESTR* names, UINT count,
                                       DISPID* ids) noexcept;
MQPORT_HIDDEN HRESULT invoke(Target target, DISPID id, REFIID reserved, WORD flags, DISPPARAMS* arguments,
                             VARIANT* result, EXCEPINFO* exception, UINT* bad_argument) noexcept;

}  // namespace mqport::dispatch
