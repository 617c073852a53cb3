"""The library's structures and functions, as ctypes sees them."""

from __future__ import annotations

import ctypes
import functools
import uuid
from ctypes import POINTER, c_char_p, c_int32, c_uint16, c_uint32, c_void_p, c_wchar_p, py_object
from typing import Any

from ._library import load

library = load()


def function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, library))


_methods: dict[tuple[int | None, int], Any] = {}


def method(interface: int, slot: int, prototype: Any) -> Any:
    """The function in a slot of an interface's vtable."""
    key = c_void_p.from_address(interface).value, slot
    if key not in _methods:
        _methods[key] = prototype(c_void_p.from_address(vtable_of(interface) + slot * ctypes.sizeof(c_void_p)).value)
    return _methods[key]


def vtable_of(interface: int) -> int:
    return c_void_p.from_address(interface).value or 0


@functools.cache
def guid(text: str) -> bytes:
    return uuid.UUID(text).bytes_le


class _Value(ctypes.Union):
    _fields_ = (
        ("pointer", c_void_p),
        ("i1", ctypes.c_int8),
        ("i2", ctypes.c_int16),
        ("i4", c_int32),
        ("i8", ctypes.c_int64),
        ("ui1", ctypes.c_uint8),
        ("ui2", c_uint16),
        ("ui4", c_uint32),
        ("ui8", ctypes.c_uint64),
        ("r4", ctypes.c_float),
        ("r8", ctypes.c_double),
        ("record", c_void_p * 2),
    )


class Variant(ctypes.Structure):
    """A VARIANT that owns nothing."""

    _anonymous_ = ("value",)
    _fields_ = (("vt", c_uint16), ("reserved", c_uint16 * 3), ("value", _Value))

    def out(self) -> Any:
        """Where a function may put an interface pointer, or any other value."""
        return ctypes.byref(self, 8)


_as_method = ctypes.PYFUNCTYPE(py_object, py_object)(("PyInstanceMethod_New", ctypes.pythonapi))


class Owned(Variant):
    """A VARIANT that is cleared when it is dropped."""

    # A finalizer written in Python would swallow any Ctrl-C that came while it ran.
    __del__ = _as_method(function("VariantClear", c_int32, POINTER(Variant)))


class SafeArray(ctypes.Structure):
    _fields_ = (
        ("dimensions", c_uint16),
        ("features", c_uint16),
        ("element_size", c_uint32),
        ("locks", c_uint32),
        ("data", c_void_p),
        ("count", c_uint32),
        ("first", c_int32),
    )


class Arguments(ctypes.Structure):
    """DISPPARAMS."""

    # What `values` is a shallow copy of.
    owners: list[Variant]

    _fields_ = (
        ("values", POINTER(Variant)),
        ("names", POINTER(c_int32)),
        ("count", c_uint32),
        ("named", c_uint32),
    )


class ExceptionInfo(ctypes.Structure):
    _fields_ = (
        ("code", c_uint16),
        ("reserved", c_uint16),
        ("source", c_void_p),
        ("description", c_void_p),
        ("help_file", c_void_p),
        ("help_context", c_uint32),
        ("unused", c_void_p * 2),
        ("scode", c_int32),
    )


IID_NULL = bytes(16)
IID_IUNKNOWN = guid("00000000-0000-0000-c000-000000000046")
IID_IDISPATCH = guid("00020400-0000-0000-c000-000000000046")
IID_IENUMVARIANT = guid("00020404-0000-0000-c000-000000000046")
LOCALE_USER_DEFAULT = 0x400

_variant = POINTER(Variant)
_call = (POINTER(Arguments), _variant, POINTER(ExceptionInfo))


def _signature(*parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(c_int32, c_void_p, *parameters)


# Each is a vtable slot and its signature.
QUERY_INTERFACE = 0, _signature(c_char_p, c_void_p)
GET_IDS_OF_NAMES = 5, _signature(c_char_p, POINTER(c_wchar_p), c_uint32, c_uint32, POINTER(c_int32))
INVOKE = 6, _signature(c_int32, c_char_p, c_uint32, c_uint16, *_call, c_void_p)
NEXT = 3, _signature(c_uint32, _variant, c_void_p)
GET_DESCRIPTION = 5, _signature(c_void_p)

clsid_from_string = function("CLSIDFromString", c_int32, c_wchar_p, c_char_p)
create_instance = function("CoCreateInstance", c_int32, c_char_p, c_void_p, c_uint32, c_char_p, c_void_p)
get_error_info = function("GetErrorInfo", c_int32, c_uint32, c_void_p)
allocate_string = function("SysAllocStringByteLen", c_void_p, c_char_p, c_uint32)
string_length = function("SysStringLen", c_uint32, c_void_p)
free_string = function("SysFreeString", None, c_void_p)
create_vector = function("SafeArrayCreateVector", c_void_p, c_uint16, c_int32, c_uint32)
get_element = function("SafeArrayGetElement", c_int32, c_void_p, POINTER(c_int32), c_void_p)
put_element = function("SafeArrayPutElement", c_int32, c_void_p, POINTER(c_int32), _variant)
change_type = function("VariantChangeType", c_int32, _variant, _variant, c_uint16, c_uint16)
mailbox_create = function("mqport_mailbox_create", c_int32, c_void_p)
mailbox_connect = function("mqport_mailbox_connect", c_int32, c_void_p, c_void_p, c_int32, c_void_p)
mailbox_take = function("mqport_mailbox_take", c_int32, c_void_p, c_uint32, _variant)
# It is called with the interpreter's lock held, so ctypes raises what a signal handler raised.
invoke_interruptibly = ctypes.PYFUNCTYPE(c_int32, c_void_p, c_void_p, c_int32, *_call)(
    ("mqport_invoke_interruptibly", library)
)
