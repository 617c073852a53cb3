"""Scripts written for pywin32, run by `python3 -m mqport`."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Callable

import pytest

Run = Callable[..., str]

HABITS = {
    "creating": """
        from win32com.client import constants, gencache
        import win32com.client.dynamic
        module = gencache.EnsureModule("{D7D6E071-DCCD-11D0-AA4B-0060970DEBAE}", 0, 1, 0)
        assert module.constants.MQ_SEND_ACCESS == constants.MQ_SEND_ACCESS == 2
        client = win32com.client
        for create in gencache.EnsureDispatch, client.dynamic.Dispatch, client.DispatchEx:
            assert create("msmq.msmqmessage").Priority == 3
        message = Dispatch("{D7D6E075-DCCD-11D0-AA4B-0060970DEBAE}", clsctx=pythoncom.CLSCTX_ALL)
        assert client.CastTo(Dispatch(message), "IMSMQMessage3") == message
        for refused in lambda: client.CastTo(message, "IMSMQQueue"), lambda: client.DispatchEx("MSMQ.MSMQQuery", "far"):
            try:
                sys.exit(f"not refused: {refused()}")
            except pythoncom.com_error:
                pass
    """,
    "threads": """
        def work():
            pythoncom.CoInitialize()
            pythoncom.CoUninitialize()
            pythoncom.CoInitializeEx(pythoncom.COINIT_MULTITHREADED)
            send("from a thread")
            pythoncom.CoUninitialize()
        threading.Timer(0.05, work).start()
        assert queue.Receive().Body == "from a thread"
    """,
    "omitted arguments": """
        send("one")
        assert queue.Receive(pythoncom.Empty, pythoncom.Missing, pythoncom.Empty, 1000).body == "one"
        assert queue.Receive(ReceiveTimeout=1) is None
    """,
    "names": r"""
        import win32api
        assert os.getenv("COMPUTERNAME") == os.environ["computername"] == win32api.GetComputerName() == "here"
        named = Dispatch("MSMQ.MSMQQueueInfo")
        named.FormatName = "direct=os:" + os.getenv("COMPUTERNAME") + "\\PRIVATE$\\q"
        send("one")
        assert named.Open(1, 0).Receive().Body == "one"
        assert os.getenv("NO_SUCH_VARIABLE") is None
        os.environ["COMPUTERNAME"] = "chosen"
        assert os.getenv("COMPUTERNAME") == os.getenv("ComputerName") == "chosen"
    """,
    "the name in a copy of the environment": """
        import subprocess
        assert subprocess.check_output(["printenv", "COMPUTERNAME"], env=os.environ.copy()).split() == [b"here"]
    """,
    "bodies": """
        import pywintypes
        send(win32com.client.VARIANT(pythoncom.VT_ARRAY | pythoncom.VT_UI1, bytearray(b"ab")))
        assert queue.Receive().Body.tobytes() == b"ab"
        send(pywintypes.Time(1900000000))
        message = queue.Receive()
        assert message.Body.timestamp() == 1900000000
        assert isinstance(message.SentTime, pywintypes.TimeType)
        assert pywintypes.Time((2030, 2, 3, 4, 5, 6)).hour == 4
    """,
    "the first and last dates": """
        from datetime import datetime
        for sent, kept in (datetime.min, datetime.min), (datetime.max, datetime.max.replace(microsecond=999_000)):
            send(sent)
            assert queue.Receive().Body.replace(tzinfo=None) == kept
    """,
    "multiprocessing": """
        import multiprocessing
        if __name__ == "__main__":
            for method in "spawn", "forkserver":
                child = multiprocessing.get_context(method).Process(target=send, args=["from a child"])
                child.start()
                child.join()
                assert child.exitcode == 0
    """,
    "errors": """
        import pywintypes, winerror
        assert pywintypes.com_error is pythoncom.com_error
        try:
            sys.exit(f"not refused: {info.Create()}")
        except pythoncom.com_error as e:
            hresult, text, details, argument = e.args
            assert e.hresult == hresult == winerror.DISP_E_EXCEPTION == -2147352567
            assert e.args[2][5] == e.excepinfo[5] == -1072824315
            assert "exists" in e.excepinfo[2]
    """,
    "pumping": """
        import win32api
        class Handler:
            def OnArrived(self, source, cursor):
                assert Dispatch(source).Receive().Body == "one"
                source.EnableNotification(Event=self, ReceiveTimeout=1)
            def OnArrivedError(self, source, code, cursor):
                assert code == win32com.client.constants.MQ_ERROR_IO_TIMEOUT
                win32api.PostQuitMessage()
        event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
        queue.EnableNotification(event)
        assert pythoncom.PumpWaitingMessages() == 0
        send("one")
        pythoncom.PumpMessages()
    """,
}


@pytest.mark.parametrize("habit", HABITS)
def test_habit(run_script: Run, habit: str) -> None:
    assert run_script(HABITS[habit]) == ""


def test_a_handler_that_fails_is_reported_and_the_script_goes_on(run_script: Run) -> None:
    output = run_script("""
        class Handler:
            def OnArrived(self, source, cursor):
                raise ValueError("spoilt")
        event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
        send("one")
        queue.EnableNotification(event)
        pythoncom.PumpWaitingMessages()
    """)
    assert "ValueError: spoilt" in output


def python(folder: Path, *arguments: str) -> tuple[int, str, str]:
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "source",
    [
        b"import sys, __main__, beside\n"
        b"print(sys.argv, sys.path, __file__, __name__, __spec__, sorted(vars(__main__)))\nsys.exit(3)",
        b"def fail(): raise ValueError('x')\nfail()",
        b"raise KeyboardInterrupt",
        b"import sys; sys.exit('words')",
        b"def (",
        b"\xef\xbb\xbfdef f(x: int): pass\r\n\r\nprint(ascii('\xc3\xa9'), f.__annotations__)\r\n",
        b"# coding: cp1252\nprint(ascii('\x80'))",
    ],
    ids=["surroundings", "traceback", "interrupt", "exit", "syntax", "mark", "code page"],
)
def test_a_script_runs_as_python_runs_it(tmp_path: Path, source: bytes) -> None:
    (tmp_path / "in").mkdir()
    (tmp_path / "in/beside.py").touch()
    (tmp_path / "in/script.py").write_bytes(source)
    arguments = "in/script.py", "--help", "two words"
    assert python(tmp_path, "-m", "mqport", *arguments) == python(tmp_path, *arguments)


@pytest.mark.parametrize(("arguments", "words"), [((), "usage:"), (("absent.py",), "absent.py': No such file")])
def test_a_missing_script_is_refused(tmp_path: Path, arguments: tuple[str, ...], words: str) -> None:
    code, _, errors = python(tmp_path, "-m", "mqport", *arguments)
    assert code == 2
    assert words in errors


def test_the_stand_ins_come_only_with_install(tmp_path: Path) -> None:
    source = """
import importlib.util, mqport, os
assert not any(map(importlib.util.find_spec, ["win32com", "pythoncom", "pywintypes"]))
os.environ["MQPORT_STORE"] = "store"
mqport.install()
mqport.install()
import win32com.client
print(win32com.client.Dispatch("MSMQ.MSMQMessage").Priority, os.path.exists("store"))
"""
    assert python(tmp_path, "-c", source) == (0, "3 False\n", "")
