"""Makes this process look, to a pywin32 script, as it would on Windows."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any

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
        return self.copy().get("COMPUTERNAME") or computer_name()


def computer_name() -> str:
    return str(Dispatch("MSMQ.MSMQApplication").Machine)


def install() -> None:
    """Provides win32com.client, pythoncom, pywintypes and COMPUTERNAME, in this process alone."""
    for name, stand_in in _STAND_INS.items():
        sys.modules[name] = importlib.import_module(stand_in, __package__)
    os.environ.__class__ = _EnvironmentWithComputerName
