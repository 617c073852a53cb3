"""Python's values to and from VARIANTs."""

from __future__ import annotations

import ctypes
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Callable

from . import _native, _results
from ._errors import Error
from ._native import Owned, SafeArray, Variant

VT_EMPTY, VT_NULL, VT_I2, VT_I4, VT_R4, VT_R8, VT_CY, VT_DATE = range(8)
VT_BSTR, VT_DISPATCH, VT_ERROR, VT_BOOL, VT_VARIANT, VT_UNKNOWN, VT_DECIMAL = range(8, 15)
VT_I1, VT_UI1, VT_UI2, VT_UI4, VT_I8, VT_UI8, VT_INT, VT_UINT = range(16, 24)
VT_ARRAY, VT_BYREF = 0x2000, 0x4000

_NUMBER_FIELDS = {
    VT_I1: "i1", VT_I2: "i2", VT_I4: "i4", VT_I8: "i8", VT_INT: "i4", VT_ERROR: "i4", VT_R4: "r4",
    VT_UI1: "ui1", VT_UI2: "ui2", VT_UI4: "ui4", VT_UI8: "ui8", VT_UINT: "ui4", VT_R8: "r8",
}  # fmt: skip
_DAY_ZERO = datetime(1899, 12, 30)
_DAY = timedelta(days=1)
# Anything later would be rounded into the year 10000.
_LAST_MOMENT = datetime(9999, 12, 31, 23, 59, 59, 999_000)


class Reference:
    """Holds a COM object until it is dropped. Two are equal if they hold the same one."""

    _reference_: Owned

    def _identity_(self) -> int:
        identity = query(self._reference_, _native.IID_IUNKNOWN)
        return int(identity.pointer) if identity else 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reference):
            return NotImplemented
        return self._identity_() == other._identity_()

    def __hash__(self) -> int:
        return self._identity_()

    def __reduce__(self) -> str:
        raise TypeError(f"{type(self).__name__} cannot be copied or pickled. Pass its values instead.")


class Omitted:
    """Stands for an argument that is left out."""


MISSING = Omitted()


class VARIANT:
    """A value with the type to pass it as, such as VARIANT(VT_I2, 7)."""

    def __init__(self, vt: int, value: Any) -> None:
        self.varianttype = vt
        self.value = value


def query(source: Variant, iid: bytes, vt: int = VT_UNKNOWN) -> Owned | None:
    found = Owned(vt)
    result = _native.method(source.pointer, *_native.QUERY_INTERFACE)(source.pointer, iid, found.out())
    return found if result >= 0 else None


def _scalar(vt: int, field: str, value: float) -> Variant:
    packed = Variant(vt)
    setattr(packed, field, value)
    return packed


def _allocated(vt: int, pointer: int | None) -> Owned:
    if not pointer:
        raise MemoryError
    return Owned(vt, pointer=pointer)


def _checked_size(size: int) -> int:
    if size >= 2**32:
        raise OverflowError("COM cannot pass a value of 4 GiB or more.")
    return size


def _changed(source: Variant, vt: int) -> Owned:
    changed = Owned()
    result = _native.change_type(changed, source, 0, vt)
    if result < 0:
        raise Error(result, f"The value cannot be converted to VARTYPE {vt}.")
    return changed


def _pack_integer(value: int) -> Variant:
    if -(2**31) <= value < 2**32:
        return _scalar(VT_I4 if value < 2**31 else VT_UI4, "ui4", value)
    if -(2**63) <= value < 2**64:
        return _scalar(VT_I8 if value < 2**63 else VT_UI8, "ui8", value)
    raise OverflowError("COM cannot pass an integer of more than 64 bits.")


def _pack_date(value: date) -> Variant:
    moment = value if isinstance(value, datetime) else datetime(value.year, value.month, value.day)
    if moment.tzinfo:
        moment = moment.astimezone().replace(tzinfo=None)
    days, time = divmod(min(moment, _LAST_MOMENT) - _DAY_ZERO, _DAY)
    # Before day zero, the fraction still counts forwards from midnight.
    return _scalar(VT_DATE, "r8", days + time / _DAY if days >= 0 else days - time / _DAY)


def _unpack_date(number: float) -> datetime:
    days = int(number)
    # A double holds a date of this era to about a microsecond, so the last digits are noise.
    moment = _DAY_ZERO + timedelta(days, milliseconds=round(abs(number - days) * 86_400_000))
    # The first and last days that Python has cannot be converted to UTC.
    convertible = max(datetime(1, 1, 4), min(moment, datetime(9999, 12, 29)))
    return moment.replace(tzinfo=convertible.astimezone().tzinfo)


def _pack_typed(vt: int, value: Any) -> Variant:
    if vt == VT_ARRAY | VT_UI1:
        return pack(bytes(value))
    if vt in (VT_VARIANT, VT_ARRAY | VT_VARIANT):
        return pack(value)
    if vt in (VT_EMPTY, VT_NULL) or (value is None and vt in (VT_DISPATCH, VT_UNKNOWN)):
        return Variant(vt)
    return _scalar(vt, "i4", value) if vt == VT_ERROR else _changed(pack(value), vt)


def pack(value: object) -> Variant:
    """Whatever the result points to lives as long as the result does."""
    if isinstance(value, Reference):
        return value._reference_
    if isinstance(value, str):
        text = str.encode(value, "utf-32-le", "surrogatepass")
        return _allocated(VT_BSTR, _native.allocate_string(text, _checked_size(len(text))))
    if isinstance(value, bool):
        return _scalar(VT_BOOL, "i2", -value)
    if isinstance(value, int):
        return _pack_integer(value)
    if isinstance(value, (bytes, bytearray, memoryview)):
        data = bytes(value)
        array = _allocated(VT_ARRAY | VT_UI1, _native.create_vector(VT_UI1, 0, _checked_size(len(data))))
        ctypes.memmove(SafeArray.from_address(array.pointer).data, data, len(data))
        return array
    if value is None:
        return Variant(VT_NULL)
    if isinstance(value, Omitted):
        return _scalar(VT_ERROR, "i4", _results.DISP_E_PARAMNOTFOUND)
    if isinstance(value, float):
        return _scalar(VT_R8, "r8", value)
    if isinstance(value, date):
        return _pack_date(value)
    if isinstance(value, Decimal):
        return _changed(pack(f"{value:f}"), VT_CY)
    if isinstance(value, VARIANT):
        return _pack_typed(value.varianttype & ~VT_BYREF, value.value)
    if isinstance(value, (list, tuple)):
        array = _allocated(VT_ARRAY | VT_VARIANT, _native.create_vector(VT_VARIANT, 0, len(value)))
        for index, element in enumerate(value):
            if _native.put_element(array.pointer, ctypes.c_int32(index), pack(element)) < 0:
                raise MemoryError
        return array
    raise TypeError(f"COM cannot pass a {type(value).__name__}. Turn it into str or bytes first.")


def _unpack_array(value: Variant, wrap: Callable[[Variant], object]) -> object:
    vt = value.vt & ~VT_ARRAY
    array = SafeArray.from_address(value.pointer) if value.pointer else SafeArray()
    if vt == VT_UI1:
        return memoryview(ctypes.string_at(array.data, array.count) if array.count else b"")
    elements = []
    for index in range(array.first, array.first + array.count):
        element = Owned(VT_EMPTY if vt == VT_VARIANT else vt)
        place = ctypes.byref(element) if vt == VT_VARIANT else element.out()
        if _native.get_element(value.pointer, ctypes.c_int32(index), place) < 0:
            raise MemoryError
        elements.append(unpack(element, wrap))
    return tuple(elements)


def unpack(value: Variant, wrap: Callable[[Variant], object]) -> Any:
    """Copies a value out. `wrap` makes the Python object for a COM one."""
    vt = value.vt
    if vt <= VT_NULL:
        return None
    if vt == VT_BSTR:
        return ctypes.wstring_at(value.pointer, _native.string_length(value.pointer)) if value.pointer else ""
    if vt in (VT_DISPATCH, VT_UNKNOWN):
        return wrap(value) if value.pointer else None
    if vt in _NUMBER_FIELDS:
        return getattr(value, _NUMBER_FIELDS[vt])
    if vt == VT_BOOL:
        return value.i2 != 0
    if vt == VT_DATE:
        return _unpack_date(value.r8)
    if vt in (VT_CY, VT_DECIMAL):
        return Decimal(unpack(_changed(value, VT_BSTR), wrap))
    if vt & VT_ARRAY:
        return _unpack_array(value, wrap)
    raise Error(_results.DISP_E_BADVARTYPE, f"Python has no value for VARTYPE {vt}.")
