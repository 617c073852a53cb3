// What the #import wrappers call.
#pragma once

#include <comdef.h>

#include <initializer_list>
#include <memory>

namespace mqport::detail {

inline HRESULT checked(HRESULT result, IUnknown* object, REFIID iid) {
    if (FAILED(result)) _com_issue_errorex(result, object, iid);
    return result;
}

/// Calls a dispinterface's method. The arguments are in the order they were written.
MQPORT_API HRESULT invoke(IDispatch* object, DISPID method, std::initializer_list<_variant_t> arguments);

/// A temporary that holds what properties return until its statement ends, as Windows's temporaries do.
class MQPORT_API Statement {
public:
    Statement() noexcept;
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement();

    /// Gives `value` to this thread's newest Statement. If there is none, it outlasts 63 more such values.
    static void keep(std::shared_ptr<void> value);

private:
    struct Kept;
    Statement* outer_;
    Kept* kept_ = nullptr;
};

template <class Interface>
struct Arrow {
    Interface* operator->() const noexcept { return object; }
    operator Interface*() const noexcept { return object; }

    Interface* object;
    Statement statement{};
};

}  // namespace mqport::detail
