"""pythoncom."""

from __future__ import annotations

import ctypes
import threading
import traceback
from typing import Callable

from .. import _events, _native, _values
from .._errors import Error
from .pywintypes import CreateGuid as CreateGuid

com_error = ole_error = error = Error
Empty = Missing = ArgNotFound = _values.MISSING
COINIT_MULTITHREADED, COINIT_APARTMENTTHREADED, COINIT_DISABLE_OLE1DDE = 0, 2, 4
CLSCTX_INPROC_SERVER, CLSCTX_LOCAL_SERVER, CLSCTX_SERVER, CLSCTX_ALL = 1, 4, 21, 23
globals().update({name: value for name, value in vars(_values).items() if name.startswith("VT_")})

_initialize = _native.function("CoInitializeEx", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32)
CoUninitialize = _native.function("CoUninitialize", None)

# The threads whose pumps win32api has asked to end.
quitting: set[int] = set()


def CoInitializeEx(flags: int) -> None:
    result = _initialize(None, flags)
    if result < 0:
        raise Error(result, f"This thread cannot be initialized with the flags {flags}.")


def CoInitialize() -> None:
    """Nothing here needs it, so a thread that has the other model already is no error."""
    _initialize(None, COINIT_APARTMENTTHREADED)


def _call_and_report(handler: Callable[..., object], *arguments: object) -> None:
    """A handler's failure does not end a pywin32 script."""
    try:
        handler(*arguments)
    except Exception:
        traceback.print_exc()


def _pump(seconds: float) -> bool:
    """Returns whether the thread was asked to quit."""
    _events.run_handlers(seconds, _call_and_report)
    thread = threading.get_native_id()
    must_quit = thread in quitting
    quitting.discard(thread)
    return must_quit


def PumpWaitingMessages(*_message_range: int) -> int:
    return int(_pump(0))


def PumpMessages() -> None:
    while not _pump(0.05):
        pass
