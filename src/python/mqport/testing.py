"""The test kit: private computers, a manual clock and a network that the test controls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from os import PathLike, fspath
from typing import Any, Literal, NamedTuple

from . import Dispatch

Call = Literal[
    "create_queue",
    "delete_queue",
    "queue_properties",
    "open_queue",
    "send",
    "receive",
    "peek",
    "purge",
    "begin_transaction",
    "commit",
    "abort",
    "manage",
]

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_PATIENCE = timedelta(seconds=10)


class Discards(NamedTuple):
    """How many messages one queue has discarded for one cause, an MQMSG_CLASS_NACK_ value."""

    queue: str
    cause: int
    messages: int


def _milliseconds(duration: timedelta) -> int:
    if not isinstance(duration, timedelta):
        raise TypeError(f"A duration is a datetime.timedelta, not {duration!r}.")
    return round(duration / timedelta(milliseconds=1))


class Sandbox:
    """Until it is closed, every MSMQ call in the process goes to its computers. The first is "localmachine"."""

    def __init__(self) -> None:
        self._kit: Any = Dispatch("MQPort.Sandbox")

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Gives the process its own store back. The sandbox's objects and blocked reads then fail."""
        self._kit.Close()

    def stop_computers(self) -> None:
        """Makes every queue operation fail, but still keeps the process from its own store."""
        self._kit.StopComputers()

    def add_computer(self, computer: str, store: str | PathLike[str] = ":memory:") -> None:
        """Adds a computer, linked to all the others. `store` is as in MQPORT_STORE."""
        self._kit.AddComputer(computer, fspath(store))

    def add_alias(self, computer: str, alias: str) -> None:
        """Gives a computer another name, or an address for DIRECT=TCP: names."""
        self._kit.AddAlias(computer, alias)

    def set_quota(self, computer: str, kilobytes: int | None) -> None:
        """Limits what all of a computer's queues may hold. None lifts the limit."""
        self._kit.SetQuota(computer, -1 if kilobytes is None else kilobytes)

    def set_strict(self, computer: str, strict: bool = True) -> None:
        """Makes a local Send fail if the computer would discard the message."""
        self._kit.SetStrict(computer, strict)

    def discards(self, computer: str = "localmachine") -> list[Discards]:
        """What a computer has discarded so far, ordered by queue and cause."""
        return [Discards(row["Queue"], row["Cause"], row["Count"]) for row in self._kit.Discards(computer)]

    @contextmanager
    def act_as(self, computer: str, *, all_threads: bool = False) -> Iterator[None]:
        """Objects that this thread creates in the block belong to `computer`.

        With `all_threads`, so do those of every thread that is not in a block of its own.
        """
        default = self._kit.ActAs(computer) if all_threads else None
        previous = self._kit.ActAsOnThread(computer)
        try:
            yield
        finally:
            self._kit.ActAsOnThread(previous)
            if default is not None:
                self._kit.ActAs(default)

    def now(self) -> datetime:
        """The clock that all the computers share. It starts at 2030-01-01 00:00 UTC."""
        return _EPOCH + timedelta(milliseconds=self._kit.UnixMilliseconds())

    def advance(self, duration: timedelta) -> None:
        """Moves the clock on, to the nearest millisecond. Each timer on the way fires at its own time."""
        self._kit.Advance(_milliseconds(duration))

    def advance_on_timed_wait(self, enabled: bool) -> None:
        """On by default: a read with a timeout moves the clock. When off, it waits for another thread."""
        self._kit.AdvanceOnTimedWait(enabled)

    def await_blocked_reads(self, count: int = 1, patience: timedelta = _PATIENCE) -> None:
        """Returns once `count` reads are waiting for a message. Fails after `patience`, in real time."""
        self._kit.AwaitBlockedReads(count, _milliseconds(patience))

    @contextmanager
    def hold_clock(self, patience: timedelta = _PATIENCE) -> Iterator[None]:
        """In the block, only this thread moves the clock. Start workers inside it, and join them after it."""
        self._kit.HoldClock(_milliseconds(patience))
        try:
            yield
        finally:
            self._kit.ReleaseClock()

    def await_idle(self) -> None:
        """Returns once no other thread has anything left to do. It is for use inside `hold_clock`."""
        self._kit.AwaitIdle()

    def cut_link(self, one: str, other: str) -> None:
        """Stops traffic both ways between two computers."""
        self._kit.CutLink(one, other)

    def restore_link(self, one: str, other: str) -> None:
        """Delivers what was waiting."""
        self._kit.RestoreLink(one, other)

    def withhold_order_acks(self, receiver: str) -> None:
        """Holds back the order acknowledgments that `receiver` sends: one for each transactional message."""
        self._kit.WithholdOrderAcks(receiver)

    def release_order_acks(self, receiver: str, count: int = 1) -> int:
        """Delivers the oldest `count` withheld acknowledgments, and returns how many there were."""
        return int(self._kit.ReleaseOrderAcks(receiver, count))

    def drop_order_acks(self, receiver: str) -> None:
        """Loses the order acknowledgments that `receiver` sends, those withheld so far included."""
        self._kit.DropOrderAcks(receiver)

    def restore_order_acks(self, receiver: str) -> None:
        """Delivers any that are withheld, and lets later ones through."""
        self._kit.RestoreOrderAcks(receiver)

    def delay_order_acks(self, enabled: bool = True) -> None:
        """Makes receivers acknowledge as on a real network: after 500 ms of quiet, or 10 s at most."""
        self._kit.DelayOrderAcks(enabled)

    def fail_next(self, call: Call, result: int) -> None:
        """Makes the next call of this kind do nothing and fail with `result`, signed or as in 0xC00E0027."""
        self._kit.FailNext(call.replace("_", ""), result - 2**32 if 2**31 <= result < 2**32 else result)
