"""win32com.client."""

from __future__ import annotations

from typing import Any

from .. import _model, _native, _objects, _results
from .. import constants as constants
from .._errors import Error
from .._events import DispatchWithEvents as DispatchWithEvents
from .._events import WithEvents as WithEvents
from .._install import computer_name
from .._values import VARIANT as VARIANT
from .._values import query
from . import dynamic as dynamic
from . import gencache as gencache
from . import pythoncom as pythoncom
from . import pywintypes as pywintypes
from .dynamic import CDispatch as CDispatch
from .dynamic import Dispatch as Dispatch


def DispatchEx(clsid: str, machine: str | None = None, *_hints: object, **_named_hints: object) -> Any:
    if machine and machine.lower() not in (".", "localhost", computer_name().lower()):
        raise Error(_results.E_NOTIMPL, f"mqport cannot create an object on another computer, {machine!r}.")
    return Dispatch(clsid)


def CastTo(ob: _objects.Object, target: str, typelib: object = None) -> Any:
    """Every version of an interface is the same Python object, so this only checks the cast."""
    name = target.removeprefix("I").rstrip("1234")
    if name not in _model.CLASSES:
        raise ValueError(f"MSMQ has no interface {target!r}.")
    if not query(ob._reference_, _native.guid(_model.CLASSES[name].iid)):
        raise Error(_results.E_NOINTERFACE, f"This {type(ob).__name__} is no {target}.")
    return ob
