"""What the tests of the package share. None of them touches the user's store."""

from __future__ import annotations

import itertools
import os
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Callable

import pytest

import mqport
from mqport.constants import MQ_DENY_NONE, MQ_RECEIVE_ACCESS, MQ_SEND_ACCESS

os.environ["MQPORT_STORE"] = ":memory:"
_numbers = itertools.count()

_PROLOGUE = r"""
import os, signal, sys, threading, time
import pythoncom, win32com.client
from win32com.client import Dispatch, DispatchWithEvents
info = Dispatch("MSMQ.MSMQQueueInfo")
info.PathName = r".\private$\q"
info.Create()
queue, sender = info.Open(1, 0), info.Open(2, 0)
def send(body):
    message = Dispatch("MSMQ.MSMQMessage")
    message.Body = body
    message.Send(sender)
"""


@pytest.fixture
def info() -> Iterator[mqport.MSMQQueueInfo]:
    """A new queue."""
    made = mqport.MSMQQueueInfo()
    made.PathName = rf".\private$\test{next(_numbers)}"
    made.Create()
    yield made
    made.Delete()


@pytest.fixture
def queue(info: mqport.MSMQQueueInfo) -> mqport.MSMQQueue:
    return info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE)


@pytest.fixture
def send(info: mqport.MSMQQueueInfo) -> Callable[[object], None]:
    sender = info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE)

    def send_body(body: object) -> None:
        message = mqport.MSMQMessage()
        message.Body = body
        message.Send(sender)

    return send_body


@pytest.fixture
def run_script(tmp_path: Path) -> Callable[..., str]:
    """Runs a pywin32 script that has `info`, `queue` and `send`, and returns what it printed."""

    def run(source: str, store: str = ":memory:", exit_code: int = 0) -> str:
        script = tmp_path / "script.py"
        script.write_text(_PROLOGUE + textwrap.dedent(source), encoding="utf-8")
        environment = {**os.environ, "MQPORT_STORE": store, "MQPORT_COMPUTER_NAME": "here"}
        environment.pop("COMPUTERNAME", None)
        command = [sys.executable, "-m", "mqport", str(script)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert done.returncode == exit_code, done.stderr
        return done.stdout + done.stderr

    return run
