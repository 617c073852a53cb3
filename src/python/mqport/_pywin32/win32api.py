"""The little of win32api that goes with queues and pumping."""

from __future__ import annotations

import threading
import time

from .._install import computer_name
from . import pythoncom

_WM_QUIT = 0x12

GetComputerName = computer_name
GetCurrentThreadId = threading.get_native_id


def Sleep(milliseconds: int) -> None:
    time.sleep(milliseconds / 1000)


def PostThreadMessage(thread: int, message: int, *_parameters: int) -> None:
    if message != _WM_QUIT:
        raise NotImplementedError("mqport posts only WM_QUIT.")
    pythoncom.quitting.add(thread)


def PostQuitMessage(_exit_code: int = 0) -> None:
    PostThreadMessage(GetCurrentThreadId(), _WM_QUIT)
