"""Lets a signal end a read, and never at the cost of a message.

While the main thread is blocked, the library runs Python's signal handlers, and takes nothing if one raises.
If one raises after a message has been taken, the message is returned and the exception is postponed.
One that raises as the call returns, before the caller has stored the result, is beyond any library's reach.
"""

from __future__ import annotations

import ctypes
import os
import signal
import threading
from typing import Callable

from . import _native
from ._errors import failure

_GRACE_SECONDS = 0.25
_API = ("PyEval_SaveThread", "PyEval_RestoreThread", "PyErr_CheckSignals")
_interpreter = (ctypes.c_void_p * 3)(*(ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p) for name in _API))
_postponed: list[Callable[..., None]] = []
os.register_at_fork(after_in_child=_postponed.clear)


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def invoke(pointer: int, dispid: int, arguments: _native.Arguments, out: _native.Variant) -> None:
    _raise_postponed()
    info = _native.ExceptionInfo()
    result = _native.invoke_interruptibly(_interpreter, pointer, dispid, arguments, out, info)
    if result < 0:
        raise failure(result, info)


def _raise_postponed(*_signal: object) -> None:
    if _postponed:
        _postponed.pop()()


def postpone(exception: BaseException) -> None:
    """Has the main thread raise this at its next read, or in a moment if that is sooner."""
    # Only a signal also ends a sleep. This one is rarely used, and ignored by default.
    previous = signal.signal(signal.SIGURG, _raise_postponed)
    timer = threading.Timer(_GRACE_SECONDS, signal.pthread_kill, (threading.get_ident(), signal.SIGURG))
    timer.daemon = True

    def raise_it() -> None:
        timer.cancel()
        signal.signal(signal.SIGURG, previous or signal.SIG_DFL)
        raise exception.with_traceback(None)

    _postponed.append(raise_it)
    timer.start()
