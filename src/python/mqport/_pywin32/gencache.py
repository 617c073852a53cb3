"""win32com.client.gencache. The wrappers were generated when mqport was built."""

from __future__ import annotations

from types import ModuleType

from .. import _model, _native, _results
from .._errors import Error
from .dynamic import Dispatch

EnsureDispatch = Dispatch


def EnsureModule(typelibCLSID: str, *_version: object, **_options: object) -> ModuleType:
    """A module with MSMQ's classes and `constants`."""
    import mqport

    if _native.guid(typelibCLSID) != _native.guid(_model.LIBRARY_GUID):
        raise Error(_results.E_INVALIDARG, f"mqport has only MSMQ's type library, not {typelibCLSID}.")
    return mqport
