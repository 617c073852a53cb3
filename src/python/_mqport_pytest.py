"""What pytest loads at every start. It is outside the package, so that only a test that asks loads the library."""

from __future__ import annotations

from collections.abc import Iterator

import pytest


@pytest.fixture
def msmq_sandbox() -> Iterator[object]:
    """A private MSMQ for one test: computers, the clock, links, withheld acknowledgments and injected failures."""
    from mqport.pytest_plugin import sandbox_for_test

    yield from sandbox_for_test()
