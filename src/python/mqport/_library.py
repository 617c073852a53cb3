"""Finds and loads libmqport."""

from __future__ import annotations

import ctypes
import functools
from pathlib import Path

_SONAME = "libmqport.so.0"


def _own_library() -> Path | None:
    """The library that this package was built or installed with, if it is still there."""
    package = Path(__file__).resolve().parent
    note = package / "library-folder.txt"
    if not note.is_file():
        return None
    library = package / note.read_text(encoding="utf-8").rstrip("\n") / _SONAME
    return library if library.exists() else None


@functools.cache
def load() -> ctypes.CDLL:
    """The package's own library, or else the one that the system's loader finds."""
    try:
        return ctypes.CDLL(str(_own_library() or _SONAME))
    except OSError as error:
        raise ImportError(
            f"mqport needs its library, {_SONAME}. Install mqport's .deb, or build mqport and run "
            "`cmake --install build` and `ldconfig`. If the library is in a folder of your own, name that folder in "
            f"LD_LIBRARY_PATH. The loader said: {error}"
        ) from None
