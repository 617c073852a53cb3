"""Ctrl-C, exit and fork, while reads and notifications are pending."""

from __future__ import annotations

import signal
from pathlib import Path
from typing import Callable

import pytest

Run = Callable[..., str]


@pytest.fixture(params=["memory", "folder"])
def store(request: pytest.FixtureRequest, tmp_path: Path) -> str:
    """Each kind has its own way to wait."""
    return ":memory:" if request.param == "memory" else str(tmp_path / "store")


def test_ctrl_c_ends_a_wait_and_leaves_the_queue_usable(run_script: Run, store: str) -> None:
    source = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for wait in queue.Receive, queue.PeekCurrent, pythoncom.PumpMessages:
            try:
                threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
                wait()
            except KeyboardInterrupt:
                send("interrupted")
                print(queue.Receive().Body)
    """
    assert run_script(source, store) == "interrupted\n" * 3


def test_a_handler_that_returns_leaves_the_read_waiting(run_script: Run, store: str) -> None:
    source = """
        signal.signal(signal.SIGALRM, lambda *_: send("from the handler"))
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        print(queue.Receive().Body)
    """
    assert run_script(source, store) == "from the handler\n"


def test_a_message_that_comes_with_the_signal_stays_queued(run_script: Run, store: str) -> None:
    source = """
        def stop(*_):
            send("kept")
            raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, stop)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            queue.Receive()
        except KeyboardInterrupt:
            print(queue.Receive().Body)
    """
    assert run_script(source, store) == "kept\n"


@pytest.mark.parametrize("afterwards", ["queue.Receive()", "time.sleep(60)"])
def test_a_signal_after_the_taking_waits_for_the_message(run_script: Run, afterwards: str) -> None:
    source = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def interrupt_once_taken(frame, event, argument):
            if frame.f_code.co_name == "unpack":
                sys.setprofile(None)
                signal.raise_signal(signal.SIGINT)
        send("taken")
        sys.setprofile(interrupt_once_taken)
        print(queue.Receive().Body, flush=True)
        {afterwards}
    """
    output = run_script(source, exit_code=-signal.SIGINT)
    assert output.startswith("taken\n")
    assert output.endswith("KeyboardInterrupt\n")


def test_a_storm_of_signals_loses_no_message(run_script: Run) -> None:
    source = """
        import dis, random
        random.seed(1)
        def stop(number, frame):
            # What interrupts the script's own lines is not the package's to answer for.
            if frame.f_globals is globals():
                return
            # Nor is the return to them, where Python 3.9 also runs handlers.
            is_returning = frame.f_code.co_code[frame.f_lasti + 2 :][:1] == bytes([dis.opmap["RETURN_VALUE"]])
            if not (sys.version_info < (3, 10) and is_returning and frame.f_back.f_globals is globals()):
                raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, stop)
        received = interruptions = 0
        for _ in range(1000):
            send("one")
            message = None
            try:
                signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-6, 2e-4))
                message = queue.Receive()
                signal.setitimer(signal.ITIMER_REAL, 0)
                queue.Peek(ReceiveTimeout=0)
            except KeyboardInterrupt:
                interruptions += 1
            received += bool(message or queue.Receive(ReceiveTimeout=0))
        print(received, interruptions > 0)
    """
    assert run_script(source) == "1000 True\n"


def test_a_transaction_keeps_a_message_that_is_interrupted_as_it_is_returned(run_script: Run) -> None:
    source = r"""
        info = Dispatch("MSMQ.MSMQQueueInfo")
        info.PathName = r".\private$\transactional"
        info.Create(True)
        queue, message = info.Open(1, 0), Dispatch("MSMQ.MSMQMessage")
        message.Body = "kept"
        message.Send(info.Open(2, 0), win32com.client.constants.MQ_SINGLE_MESSAGE)
        def interrupt_the_return(frame, event, result):
            if event == "return" and frame.f_back.f_globals is globals() and type(result) is type(message):
                raise KeyboardInterrupt
        try:
            with Dispatch("MSMQ.MSMQTransactionDispenser").BeginTransaction() as transaction:
                sys.setprofile(interrupt_the_return)
                queue.Receive(transaction)
        except KeyboardInterrupt:
            print(queue.Receive(ReceiveTimeout=0).Body)
    """
    assert run_script(source) == "kept\n"


def test_ctrl_c_while_pumping_loses_no_event(run_script: Run) -> None:
    source = """
        class Handler:
            def OnArrived(self, source, cursor):
                print(source.Receive().Body)
        def interrupt_once_taken(frame, event, argument):
            if frame.f_code.co_name == "unpack":
                raise KeyboardInterrupt
        event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
        queue.EnableNotification(event)
        send("announced")
        try:
            sys.setprofile(interrupt_once_taken)
            pythoncom.PumpWaitingMessages()
        except KeyboardInterrupt:
            print("interrupted")
            pythoncom.PumpWaitingMessages()
    """
    assert run_script(source) == "interrupted\nannounced\n"


PENDING = """
        class Handler:
            def OnArrived(self, source, cursor):
                print(source.Receive().Body, flush=True)
        def listen():
            event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
            idle.EnableNotification(event)
            pythoncom.PumpMessages()
        other = Dispatch("MSMQ.MSMQQueueInfo")
        other.PathName = r".\\private$\\idle"
        other.Create()
        idle = other.Open(1, 0)
        for work in idle.Receive, listen:
            threading.Thread(target=work, daemon=True).start()
        event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
        idle.EnableNotification(event)
        time.sleep(0.1)
"""


def test_exit_does_not_wait_for_what_is_pending(run_script: Run, store: str) -> None:
    ending = """
        queue.EnableNotification(event)
        send("never pumped")
        sys.exit(7)
    """
    assert run_script(PENDING + ending, store, exit_code=7) == ""


def test_a_forked_child_works_and_exits(run_script: Run, tmp_path: Path) -> None:
    ending = """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        if os.fork() == 0:
            info = Dispatch("MSMQ.MSMQQueueInfo")
            info.PathName = r".\\private$\\q"
            queue, sender = info.Open(1, 0), info.Open(2, 0)
            event = DispatchWithEvents("MSMQ.MSMQEvent", Handler)
            queue.EnableNotification(event)
            send("in the child")
            pythoncom.PumpWaitingMessages()
            send("to the parent")
            sys.exit(0)
        print(os.wait()[1], queue.Receive().Body)
    """
    assert run_script(PENDING + ending, str(tmp_path / "store")) == "in the child\n0 to the parent\n"
