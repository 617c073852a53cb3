// What every function of the admin interface is made of.
#pragma once

#include <comdef.h>

#include <comkit/uncancellable.hpp>
#include <mqport/handles.hpp>
#include "admin/admin.hpp"
#include "engine/handle.hpp"
#include "interop/computer.hpp"
#include "interop/errors.hpp"

namespace mqport::admin {

/// Turns any exception into the _com_error that a COM call would have led to.
template <class Body>
auto raising_com_error(Body body) {
    const detail::Uncancellable uncancellable;
    try {
        return body();
    } catch (...) {
        const HRESULT code = interop::hresult_from_current_exception();
        IErrorInfo* info = nullptr;
        GetErrorInfo(0, &info);
        _com_raise_error(code, info);
    }
}

template <class Operation, class... Arguments>
auto on_engine(Operation operation, const Arguments&... arguments) {
    return raising_com_error([&] { return operation(*interop::Computer::current().engine(), arguments...); });
}

template <class Operation>
auto on_handle(IMSMQQueue4& queue, Operation operation) {
    return raising_com_error([&] {
        LONG number = 0;
        const auto handle = SUCCEEDED(queue.get_Handle(&number))
                                ? HandleTable::instance().find<engine::Handle>(number)
                                : nullptr;
        if (!handle) throw interop::Failure{MQ_ERROR_INVALID_HANDLE, "The queue is closed. Open it again."};
        return operation(*handle);
    });
}

}  // namespace mqport::admin
