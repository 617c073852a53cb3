"""Events. The library posts them to a mailbox of the thread that connected them, which runs them as it pumps."""

from __future__ import annotations

import itertools
import os
import threading
import time
import weakref
from collections import deque
from typing import Any, Callable

from . import _native
from ._errors import check
from ._objects import Dispatch, Object, wrap
from ._values import VT_UNKNOWN, unpack

# Signal handlers run between waits.
_LONGEST_WAIT_SECONDS = 0.05
_tags = itertools.count()


class _Connection:
    """Delivers a source's events to a handler, until it is dropped."""

    def __init__(self, source: Object, handler: Callable[[], object]) -> None:
        self.names = source._class_.events
        self.handler = handler
        self.reference = _native.Owned(VT_UNKNOWN)
        tag = next(_tags)
        mailbox = _thread.mailbox
        check(_native.mailbox_connect(mailbox.pointer, source._reference_.pointer, tag, self.reference.out()))
        _thread.connections[tag] = self


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.start_afresh()

    def start_afresh(self) -> None:
        self.mailbox = _native.Owned(VT_UNKNOWN)
        check(_native.mailbox_create(self.mailbox.out()))
        self.connections: weakref.WeakValueDictionary[int, _Connection] = weakref.WeakValueDictionary()
        # It is kept here until it is unpacked, so that Ctrl-C during the wait loses no event.
        self.batch = _native.Owned()
        self.taken: deque[tuple[Any, ...]] = deque()


_thread = _ThreadState()
os.register_at_fork(after_in_child=_thread.start_afresh)


def DispatchWithEvents(progid: str | Object, handler: type) -> Any:
    """An MSMQEvent that is also an instance of `handler`, whose OnArrived and OnArrivedError get its events."""
    source = Dispatch(progid)
    combined: Any = object.__new__(type(handler.__name__, (handler, type(source)), {"__module__": handler.__module__}))
    vars(combined)["_reference_"] = source._reference_
    vars(combined)["_connection_"] = _Connection(source, weakref.ref(combined))
    combined.__init__()
    return combined


class _Closable:
    _source_: weakref.ref[Object]

    def close(self) -> None:
        """Disconnects the handler."""
        vars(self._source_() or self).pop(f"_connection_{id(self)}", None)


def WithEvents(source: Object, handler: type) -> Any:
    """An instance of `handler` that gets the events of an MSMQEvent, until that is dropped or `close` is called."""
    instance = type(handler.__name__, (handler, _Closable), {})()
    instance._source_ = weakref.ref(source)
    vars(source)[f"_connection_{id(instance)}"] = _Connection(source, lambda: instance)
    return instance


def _deliver(call: Callable[..., object], tag: int, dispid: int, *arguments: object) -> int:
    connection = _thread.connections.get(tag)
    method = connection and getattr(connection.handler(), "On" + connection.names[dispid], None)
    if not method:
        return 0
    call(method, *arguments)
    return 1


def pump(seconds: float = 0) -> int:
    """Runs the handlers of this thread's events, waiting up to `seconds` for the first. Returns how many ran.

    A handler's exception comes out of this call, and the other events stay for the next one.
    """
    return run_handlers(seconds, lambda handler, *arguments: handler(*arguments))


def run_handlers(seconds: float, call: Callable[..., object]) -> int:
    deadline = time.monotonic() + seconds
    count = 0
    while True:
        if not _thread.taken:
            wait = min(max(deadline - time.monotonic(), 0), _LONGEST_WAIT_SECONDS)
            if not _thread.batch.vt:
                check(_native.mailbox_take(_thread.mailbox.pointer, round(wait * 1000), _thread.batch))
            _thread.taken, _thread.batch = deque(unpack(_thread.batch, wrap)), _native.Owned()
        while _thread.taken:
            count += _deliver(call, *_thread.taken.popleft())
        if count or time.monotonic() >= deadline:
            return count
