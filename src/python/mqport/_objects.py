"""COM objects as Python objects, through IDispatch."""

from __future__ import annotations

import contextlib
import ctypes
import functools
from collections.abc import Iterator, Sequence
from types import MethodType
from typing import Any, Callable, ClassVar, TypeVar

from . import _model, _native, _results, _signals
from ._errors import Error, check, failure
from ._model import GET, METHOD, PUT, PUTREF, Member
from ._native import Owned, Variant
from ._values import MISSING, VARIANT, VT_DISPATCH, VT_UNKNOWN, Reference, pack, query, unpack

_Self = TypeVar("_Self", bound="Object")
_DISPID_VALUE, _DISPID_PROPERTYPUT, _DISPID_NEWENUM = 0, -3, -4
_CLSCTX_INPROC_SERVER = 1
_MORE_THAN_ANY_METHOD_TAKES = (MISSING,) * 32

_classes_by_name: dict[str, type[Object]] = {}
_classes_by_vtable: dict[int, type[Object]] = {}


def _class_of(reference: Variant) -> type[Object]:
    for name, described in _model.CLASSES.items():
        if query(reference, _native.guid(described.iid)):
            return _classes_by_name[name]
    return Unlisted


def wrap(value: Variant) -> Any:
    """The Python object for a COM one, with a reference of its own."""
    # An object's IDispatch proper has the newest version of its members.
    reference = query(value, _native.IID_IDISPATCH, VT_DISPATCH)
    if not reference:
        opaque = Reference()
        opaque._reference_ = query(value, _native.IID_IUNKNOWN) or Owned(VT_UNKNOWN)
        return opaque
    vtable = _native.vtable_of(reference.pointer)
    if vtable not in _classes_by_vtable:
        _classes_by_vtable[vtable] = _class_of(reference)
    wrapper = object.__new__(_classes_by_vtable[vtable])
    vars(wrapper)["_reference_"] = reference
    return wrapper


def _create(clsid: bytes, name: str) -> Owned:
    made = Owned(VT_DISPATCH)
    result = _native.create_instance(clsid, None, _CLSCTX_INPROC_SERVER, _native.IID_IDISPATCH, made.out())
    if result == _results.REGDB_E_CLASSNOTREG:
        raise Error(result, f"mqport has no class {name}.")
    check(result)
    return made


def Dispatch(progid: str | Object) -> Any:
    """Creates an object from a ProgID, such as "MSMQ.MSMQQueueInfo", or a CLSID in braces."""
    if isinstance(progid, Object):
        return progid
    if not isinstance(progid, str):
        raise TypeError(f"Dispatch takes a ProgID, not a {type(progid).__name__}.")
    clsid = ctypes.create_string_buffer(16)
    if _native.clsid_from_string(progid, clsid) < 0:
        text = f"Invalid class string: mqport has no class {progid!r}. Its own are like 'MSMQ.MSMQMessage'."
        raise Error(_results.CO_E_CLASSSTRING, text)
    return wrap(_create(clsid.raw, progid))


def _arguments(values: Sequence[object], names: Sequence[int]) -> _native.Arguments:
    """`names` has the DISPIDs of the last of `values`, in the same order."""
    arguments = _native.Arguments()
    if values:
        arguments.owners = packed = [pack(value) for value in reversed(values)]
        arguments.values = (Variant * len(packed))(*packed)
        arguments.count = len(packed)
    if names:
        arguments.names = (ctypes.c_int32 * len(names))(*reversed(names))
        arguments.named = len(names)
    return arguments


def _invoke(target: Object, dispid: int, flags: int, values: Sequence[object] = (), names: Sequence[int] = ()) -> Any:
    pointer = target._reference_.pointer
    arguments, out, info = _arguments(values, names), Owned(), _native.ExceptionInfo()
    result = _native.method(pointer, *_native.INVOKE)(
        pointer, dispid, _native.IID_NULL, _native.LOCALE_USER_DEFAULT, flags, arguments, out, info, None
    )
    if result < 0:
        raise failure(result, info)
    return unpack(out, wrap)


def _dispids(target: Object, *names: str) -> list[int] | None:
    """Those of a member and its parameters, or None if a name is unknown."""
    pointer = target._reference_.pointer
    found = (ctypes.c_int32 * len(names))()
    texts = (ctypes.c_wchar_p * len(names))(*names)
    lookup = _native.method(pointer, *_native.GET_IDS_OF_NAMES)
    result = lookup(pointer, _native.IID_NULL, texts, len(names), _native.LOCALE_USER_DEFAULT, found)
    return list(found) if result >= 0 else None


def _position(target: Object, member: Member, parameter: str) -> int:
    if parameter in member.parameters:
        return member.parameters.index(parameter)
    if found := _dispids(target, member.name, parameter):
        return found[1]
    known = f" It has {', '.join(member.parameters)}." if member.parameters else ""
    raise TypeError(f"{member.name} has no parameter {parameter!r}.{known}")


@functools.cache
def _function(member: Member, is_read: bool) -> Callable[..., Any]:
    def call(self: Object, /, *values: object, **named: object) -> Any:
        names = [_position(self, member, name) for name in named] if named else ()
        values += tuple(named.values())
        if not (is_read and _signals.is_main_thread()):
            return _invoke(self, member.dispid, METHOD | GET, values, names)
        # This stays in the frame that the user called: a signal in any frame above it would lose the message.
        out = Owned()
        try:
            _signals.invoke(self._reference_.pointer, member.dispid, _arguments(values, names), out)
            return unpack(out, wrap)
        except BaseException as interruption:
            if out.vt != VT_DISPATCH or not out.pointer:
                raise
            message = wrap(out)
            _signals.postpone(interruption)
            return message

    call.__name__ = call.__qualname__ = member.name
    return call


class Object(Reference):
    """A COM object. Its members may be written in any letter case."""

    _class_: ClassVar[_model.Class]
    # What the names of its methods that take or wait for a message begin with.
    _reads_: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "_class_" in vars(cls):
            _classes_by_name[cls._class_.name] = cls

    def __init__(self) -> None:
        # A handler of events already has its object when it calls super().__init__().
        if "_reference_" not in vars(self):
            vars(self)["_reference_"] = _create(_native.guid(self._class_.clsid), self._class_.name)

    def _member_(self, name: str) -> Member | None:
        key = name.lower()
        member = self._class_.members.get(key)
        if member or name.startswith("_"):
            return member
        # MSMQManagement becomes one of its subclasses at Init.
        return _class_of(self._reference_)._class_.members.get(key)

    def __getattr__(self, name: str) -> Any:
        member = self._member_(name)
        if not member:
            raise AttributeError(f"{type(self).__name__} has no member {name!r}.")
        if not member.kinds & METHOD and not member.parameters:
            return _invoke(self, member.dispid, GET)
        return MethodType(_function(member, member.name.startswith(self._reads_)), self)

    def __setattr__(self, name: str, value: Any) -> None:
        member = self._member_(name)
        if member and member.kinds & (PUT | PUTREF):
            if value is None and member.kinds & PUTREF:
                value = VARIANT(VT_DISPATCH, None)
            _invoke(self, member.dispid, PUT, (value,), (_DISPID_PROPERTYPUT,))
        elif member:
            raise AttributeError(f"{type(self).__name__}.{member.name} cannot be set.")
        elif name.startswith("_") or not type(self).__module__.startswith("mqport."):
            # A user's subclass has attributes of its own.
            super().__setattr__(name, value)
        else:
            raise AttributeError(f"{type(self).__name__} has no member {name!r}.")

    def __call__(self, *values: object) -> Any:
        """Calls the default member."""
        return _invoke(self, _DISPID_VALUE, METHOD | GET, values)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(member.name for member in self._class_.members.values())]

    def __repr__(self) -> str:
        return f"<COMObject {self._class_.progid}>"


class Unlisted(Object):
    """An object that idl/ does not describe, such as MQPort.Sandbox."""

    _class_ = _model.Class("Unlisted", "<unknown>", "", "", {}, {}, None)

    def _member_(self, name: str) -> Member | None:
        found = None if name.startswith("_") else _dispids(self, name)
        if not found:
            return None
        # Reading a method as a property would run it. This call runs nothing, and only a method is found.
        kinds = METHOD
        try:
            _invoke(self, found[0], METHOD, _MORE_THAN_ANY_METHOD_TAKES)
        except Error as error:
            if error.hresult == _results.DISP_E_MEMBERNOTFOUND:
                kinds = GET | PUT
        return Member(name, found[0], kinds, ())


class Queue(Object):
    """As a context manager, it closes at the end of the block."""

    _reads_ = ("Receive", "Peek")

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.Close()


class Transaction(Object):
    """As a context manager, it commits at the end of the block, and aborts on an exception."""

    _has_ended_ = False

    def __getattr__(self, name: str) -> Any:
        found = super().__getattr__(name)
        if name.lower() not in ("commit", "abort"):
            return found

        def end(*values: object, **named: object) -> None:
            found(*values, **named)
            self._has_ended_ = True

        return end

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        try:
            if kind is None and not self._has_ended_:
                self.Commit()
        finally:
            if not self._has_ended_:
                # An exception is on its way, and says more than this one would.
                with contextlib.suppress(Error):
                    self.Abort()


class Collection(Object):
    """It has [key], `in` for keys and len, and iterates over its values. [number] counts from 0."""

    def __getitem__(self, key: str | int) -> Any:
        if isinstance(key, int):
            return list(self)[key]
        try:
            return self.Item(key)
        except Error as error:
            if error.name != "MQ_ERROR_INVALID_PARAMETER":
                raise
            raise KeyError(key) from error

    def __contains__(self, key: object) -> bool:
        if not isinstance(key, str):
            return False
        try:
            self[key]
        except KeyError:
            return False
        return True

    def __len__(self) -> int:
        return int(self.Count)

    def __iter__(self) -> Iterator[Any]:
        enumerator = query(_invoke(self, _DISPID_NEWENUM, METHOD)._reference_, _native.IID_IENUMVARIANT)
        while enumerator:
            element = Owned()
            result = _native.method(enumerator.pointer, *_native.NEXT)(enumerator.pointer, 1, element, None)
            check(result)
            if result == _results.S_FALSE:
                return
            yield unpack(element, wrap)
