"""win32com.client.dynamic."""

from __future__ import annotations

from typing import Any

from .. import _objects

CDispatch = _objects.Object


def Dispatch(dispatch: str | _objects.Object, *_hints: object, **_named_hints: object) -> Any:
    """The hints choose a wrapper and a server, and here there is one of each."""
    return _objects.Dispatch(dispatch)


DumbDispatch = Dispatch
