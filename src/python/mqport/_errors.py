"""A failed call, as an exception."""

from __future__ import annotations

import ctypes
from typing import Any

from . import _model, _native, _results

_NAMES = {code: name for name, code in vars(_results).items() if name.isupper()} | _model.RESULT_NAMES


class Error(Exception):
    """`code` is the signed HRESULT of the cause, `name` its name and `text` what went wrong.

    This is also pywin32's com_error, whose `hresult` is DISP_E_EXCEPTION when a member itself fails.
    """

    def __init__(
        self,
        hresult: int = _results.E_FAIL,
        strerror: str | None = None,
        excepinfo: tuple[Any, ...] | None = None,
        argerror: int | None = None,
    ) -> None:
        super().__init__(hresult, strerror, excepinfo, argerror)
        self.hresult = hresult
        self.strerror = strerror
        self.excepinfo = excepinfo
        self.argerror = argerror
        self.code: int = excepinfo[5] if excepinfo else hresult
        self.name: str = _NAMES.get(self.code, "HRESULT")
        self.text: str = (excepinfo[2] if excepinfo else strerror) or ""

    def __str__(self) -> str:
        # Scripts search this text for the signed number.
        return f"{self.name} (0x{self.code & 0xFFFFFFFF:08X}, {self.code}): {self.text}"


Error.__module__ = "mqport"


def _take_string(pointer: int | None) -> str | None:
    text = ctypes.wstring_at(pointer, _native.string_length(pointer)) if pointer else None
    _native.free_string(pointer)
    return text


def failure(result: int, info: _native.ExceptionInfo | None = None) -> Error:
    """The error for a call that this thread has just made."""
    if info and result == _results.DISP_E_EXCEPTION:
        texts = map(_take_string, (info.source, info.description, info.help_file))
        return Error(result, "Exception occurred.", (info.code, *texts, info.help_context, info.scode))
    details = _native.Owned(13)  # VT_UNKNOWN
    description = ctypes.c_void_p()
    if _native.get_error_info(0, details.out()) == _results.S_OK:
        _native.method(details.pointer, *_native.GET_DESCRIPTION)(details.pointer, ctypes.byref(description))
    return Error(result, _take_string(description.value))


def check(result: int) -> None:
    if result < 0:
        raise failure(result)
