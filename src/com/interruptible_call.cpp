// For the Python package: a call through IDispatch whose blocked read a signal can end.
#include <oleauto.h>

#include <initializer_list>
#include <utility>

#include "engine/interruption.hpp"

extern "C" {

/// In Python: PyEval_SaveThread, PyEval_RestoreThread and PyErr_CheckSignals.
struct mqport_interpreter {
    void* (*leave)();
    void (*enter)(void* state);
    int (*run_signal_handlers)();
};

/// Calls a method from inside the interpreter, which it leaves meanwhile. A blocked read runs the signal
/// handlers from time to time. If they give other than 0, it takes nothing and the result is E_ABORT.
MQPORT_API HRESULT mqport_invoke_interruptibly(const mqport_interpreter* interpreter, IDispatch* object,
                                               DISPID id, DISPPARAMS* arguments, VARIANT* result,
                                               EXCEPINFO* exception) noexcept {
    void* state = interpreter->leave();
    bool is_interrupted = false;
    const auto ask = [&] {
        interpreter->enter(state);
        is_interrupted = interpreter->run_signal_handlers() != 0;
        state = interpreter->leave();
        return is_interrupted;
    };
    const mqport::engine::Interruption interruption{ask};
    const HRESULT outcome = object->Invoke(id, IID_NULL, LOCALE_USER_DEFAULT, DISPATCH_METHOD, arguments,
                                           result, exception, nullptr);
    interpreter->enter(state);
    if (!is_interrupted) return outcome;
    for (BSTR* text : {&exception->bstrSource, &exception->bstrDescription, &exception->bstrHelpFile})
        SysFreeString(std::exchange(*text, nullptr));
    return E_ABORT;
}

}  // extern "C"
