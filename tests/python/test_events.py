"""Events reach their handlers while the thread that connected them pumps."""

from __future__ import annotations

import threading
from typing import Any, Callable

import pytest

import mqport
from mqport import constants as c

Send = Callable[[object], None]


class Recorder:
    def __init__(self) -> None:
        super().__init__()
        self.seen: list[tuple[object, ...]] = []

    def OnArrived(self, queue: Any, cursor: int) -> None:
        self.seen.append((queue.Receive().Body, cursor, threading.current_thread()))

    def OnArrivedError(self, queue: Any, code: int, cursor: int) -> None:
        raise LookupError(code)


def test_a_handler_runs_only_in_its_own_threads_pump(queue: Any, send: Send) -> None:
    event = mqport.DispatchWithEvents("MSMQ.MSMQEvent", Recorder)
    queue.EnableNotification(event, c.MQMSG_CURRENT)
    send("one")
    other = threading.Thread(target=mqport.pump)
    other.start()
    other.join()
    assert event.seen == []
    assert mqport.pump() == 1
    assert event.seen == [("one", c.MQMSG_CURRENT, threading.current_thread())]


def test_a_handlers_exception_loses_no_other_event(info: Any, queue: Any, send: Send) -> None:
    event = mqport.DispatchWithEvents(mqport.MSMQEvent(), Recorder)
    closed = info.Open(c.MQ_PEEK_ACCESS, c.MQ_DENY_NONE)
    closed.EnableNotification(event)
    closed.Close()
    queue.EnableNotification(event)
    send("one")
    with pytest.raises(LookupError, match=str(c.MQ_ERROR_OPERATION_CANCELLED)):
        mqport.pump(60)
        mqport.pump(60)
    mqport.pump()
    assert len(event.seen) == 1


def test_with_events_lasts_until_it_is_closed(queue: Any, send: Send) -> None:
    event = mqport.MSMQEvent()
    handler = mqport.WithEvents(event, Recorder)
    queue.EnableNotification(event)
    threading.Timer(0.01, send, ["one"]).start()
    assert mqport.pump(60) == 1
    handler.close()
    queue.EnableNotification(event)
    send("two")
    assert mqport.pump() == 0
    assert len(handler.seen) == 1


def test_a_dropped_event_gives_up_the_queues_that_it_holds(info: Any, send: Send) -> None:
    queue = info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_RECEIVE_SHARE)
    event = mqport.DispatchWithEvents("MSMQ.MSMQEvent", Recorder)
    send("one")
    queue.EnableNotification(event)
    other = threading.Thread(target=mqport.pump)  # It waits until the event is posted.
    other.start()
    other.join()
    del queue, event
    assert info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_RECEIVE_SHARE).Receive().Body == "one"


def test_an_object_without_events_is_refused() -> None:
    with pytest.raises(mqport.Error, match="Pass an MSMQEvent"):
        mqport.DispatchWithEvents("MSMQ.MSMQMessage", Recorder)
