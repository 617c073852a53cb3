"""Finds and loads libmqport."""

from __future__ import annotations

import ctypes
import functools
from pathlib import Path

_SONAME = "libmqport.so.0"
# Every release has the same file name, so one that is too old is known by what it lacks.
_NEWEST_EXPORT = "mqport_mailbox_create"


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
        library = ctypes.CDLL(str(_own_library() or _SONAME))
        getattr(library, _NEWEST_EXPORT)
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"mqport needs its library, {_SONAME}, of this release or a later one. Install mqport's .deb, or build "
            "mqport and run `cmake --install build` and `ldconfig`. If the library is in a folder of your own, name "
            f"that folder in LD_LIBRARY_PATH. The loader said: {error}"
        ) from None
    return library
