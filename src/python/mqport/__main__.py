"""python3 -m mqport SCRIPT [ARGUMENT...]: runs a pywin32 script as `python3 SCRIPT` would."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

from ._install import ScriptEnvironment, install

_USAGE = "usage: python3 -m mqport SCRIPT [ARGUMENT...]\nRuns a script that was written for pywin32."


def _hide_own_frames(exception: BaseException) -> None:
    """Python itself goes on to report the exception, and to choose the exit code."""
    frames = exception.__traceback__.tb_next if exception.__traceback__ else None
    report = sys.excepthook
    sys.excepthook = lambda kind, value, _: report(kind, value.with_traceback(frames), frames)


def _run(name: str) -> None:
    path = os.path.join(os.getcwd(), name)
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        print(f"mqport: can't open file {path!r}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    install()
    os.environ.__class__ = ScriptEnvironment
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        sys.path[0] = os.path.dirname(os.path.realpath(path))
    script = sys.modules["__main__"] = ModuleType("__main__")
    loader = SourceFileLoader("__main__", path)
    vars(script).update(__file__=path, __cached__=None, __loader__=loader, __builtins__=builtins, __annotations__={})
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(script))
    except BaseException as exception:
        _hide_own_frames(exception)
        raise


if __name__ == "__main__":
    del sys.argv[0]
    if sys.argv[:1] in (["-h"], ["--help"]):
        print(_USAGE)
    elif not sys.argv or sys.argv[0].startswith("-"):
        print(_USAGE, file=sys.stderr)
        sys.exit(2)
    else:
        _run(sys.argv[0])
