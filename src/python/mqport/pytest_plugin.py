"""The body of the fixture `msmq_sandbox`."""

from __future__ import annotations

import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress

import pytest

from . import Error
from .testing import Sandbox

_GRACE_SECONDS = 1.0


class _Aftermath:
    """Keeps a test's stopped sandbox in place while its threads run: one that reconnects would reach the store."""

    def __init__(self) -> None:
        self._sandbox: Sandbox | None = None
        self._threads: list[threading.Thread] = []

    def make_way(self) -> None:
        if self._sandbox is not None:
            self._sandbox.close()
            self._sandbox = None

    def end(self, sandbox: Sandbox, started: list[threading.Thread]) -> None:
        self._sandbox = sandbox
        with suppress(Error):  # The test may have closed it.
            sandbox.stop_computers()
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in started:
            thread.join(max(0.0, deadline - time.monotonic()))
        self._threads = [thread for thread in self._threads + started if thread.is_alive()]
        if not self._threads:
            self.make_way()
            return
        threading.Thread(target=_close_after, args=(sandbox, self._threads), name="msmq_sandbox", daemon=True).start()
        if names := [thread.name for thread in started if thread.is_alive()]:
            warnings.warn(
                f"The test left threads running: {', '.join(names)}. Until they end, MSMQ calls outside a sandbox "
                "fail, so that they cannot reach your store. Join them in the test.",
                RuntimeWarning,
                stacklevel=1,
            )


def _close_after(sandbox: Sandbox, threads: list[threading.Thread]) -> None:
    for thread in threads:
        thread.join()
    sandbox.close()


def _joinable_threads() -> set[threading.Thread]:
    # Python lists the library's own threads as dummies, which never end.
    return {each for each in threading.enumerate() if type(each).__name__ != "_DummyThread" and each.is_alive()}


_aftermath = _Aftermath()


def sandbox_for_test() -> Iterator[Sandbox]:
    """Yields a sandbox, and ends it whatever the test left open."""
    # A child process is outside the sandbox. The variable keeps it from the user's store.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MQPORT_STORE", ":memory:")
        _aftermath.make_way()
        sandbox = Sandbox()
        earlier = _joinable_threads()
        try:
            yield sandbox
        finally:
            _aftermath.end(sandbox, list(_joinable_threads() - earlier))
