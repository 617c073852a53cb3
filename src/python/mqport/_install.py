"""Makes this process look, to a pywin32 script, as it would on Windows."""

from __future__ import annotations

import importlib
import multiprocessing.spawn
import os
import sys
from contextlib import suppress
from typing import Any

from ._errors import Error
from ._objects import Dispatch

_STAND_INS = {
    "win32com": "._pywin32",
    "win32com.client": "._pywin32.client",
    "win32com.client.dynamic": "._pywin32.dynamic",
    "win32com.client.gencache": "._pywin32.gencache",
    "pythoncom": "._pywin32.pythoncom",
    "pywintypes": "._pywin32.pywintypes",
    "win32api": "._pywin32.win32api",
    "winerror": "._results",
}
_Environment: Any = type(os.environ)


class _EnvironmentWithComputerName(_Environment):  # type: ignore[misc]
    """The name is found when it is read, since that opens the store, and a sandbox has names of its own."""

    def __getitem__(self, name: str) -> Any:
        try:
            return super().__getitem__(name)
        except KeyError:
            # Windows ignores the case of a variable's name.
            if name.upper() != "COMPUTERNAME":
                raise
        return dict(self).get("COMPUTERNAME") or computer_name()


class ScriptEnvironment(_EnvironmentWithComputerName):
    """Only for a script that is run whole: a test runner's copy must not open the user's store."""

    def copy(self) -> dict[str, str]:
        copied = dict(self)
        # A script that cannot open the store hears of it when it first uses a queue.
        with suppress(Error):
            copied["COMPUTERNAME"] = self["COMPUTERNAME"]
        return copied


def computer_name() -> str:
    return str(Dispatch("MSMQ.MSMQApplication").Machine)


class _InstallsWhenUnpickled:
    def __reduce__(self) -> tuple[object, ...]:
        # The child does not have its parent's sys.path yet.
        folder = os.path.dirname(os.path.dirname(__file__))
        return exec, (f"import sys; sys.path.append({folder!r}); import mqport; mqport.install()", {})


_describe_parent = multiprocessing.spawn.get_preparation_data


def _describe_parent_with_stand_ins(name: str) -> dict[str, Any]:
    """A spawned child unpickles this before it imports the script."""
    description = {**_describe_parent(name), "mqport": _InstallsWhenUnpickled()}
    if name == "ignore":
        # The fork server is asking. It gets no stand-ins, so it must leave the script to its children.
        description.pop("init_main_from_path", None)
    return description


def install() -> None:
    """Provides win32com.client, pythoncom, pywintypes and COMPUTERNAME, in this process and its multiprocessing."""
    for name, stand_in in _STAND_INS.items():
        sys.modules[name] = importlib.import_module(stand_in, __package__)
    if not isinstance(os.environ, _EnvironmentWithComputerName):
        os.environ.__class__ = _EnvironmentWithComputerName
    multiprocessing.spawn.get_preparation_data = _describe_parent_with_stand_ins
