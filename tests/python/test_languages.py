"""Python, C++ and VBScript exchange text, bytes, numbers and dates. Each has the values in its own literals."""

import os
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def command_of(language: str) -> list[str]:
    return {
        "python": [sys.executable, str(FOLDER / "exchange_peer.py")],
        "cpp": [os.environ["MQPORT_BUILD"] + "/tests/python/exchange_peer"],
        "vbscript": [os.environ["MQPORT_COMMAND"], "run", str(FOLDER / "exchange_peer.vbs")],
    }[language]


@pytest.mark.parametrize(("sender", "receiver"), permutations(["python", "cpp", "vbscript"], 2))
def test_values_keep_their_type_and_content(sender: str, receiver: str, tmp_path: Path) -> None:
    # Not UTC, so that a date which is wrongly converted shows.
    environment = {**os.environ, "MQPORT_STORE": str(tmp_path), "TZ": "EST5"}

    def run(language: str, step: str) -> list[str]:
        output = subprocess.check_output([*command_of(language), step], env=environment, encoding="utf-8", timeout=60)
        return output.splitlines()

    run("python", "create")
    run(sender, "send")
    assert run(receiver, "check") == ["same"] * 5
