"""pywintypes."""

from __future__ import annotations

import time
import uuid
from collections.abc import Sequence
from datetime import datetime

from .._errors import Error

com_error = Error
TimeType = datetime


def Time(value: datetime | float | Sequence[int]) -> datetime:
    """From a datetime, seconds since 1970, or a time tuple."""
    if isinstance(value, datetime):
        return value
    seconds = value if isinstance(value, (int, float)) else time.mktime(time.struct_time((*value, 0, 0, -1)[:9]))
    return datetime.fromtimestamp(seconds).astimezone()


def IID(text: str) -> str:
    return f"{{{uuid.UUID(text)}}}".upper()


def CreateGuid() -> str:
    return IID(str(uuid.uuid4()))
