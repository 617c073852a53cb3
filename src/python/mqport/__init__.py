"""Message Queuing's COM objects, for new code and for scripts written for pywin32."""

from . import constants as constants
from ._classes import *  # noqa: F403
from ._errors import Error as Error
from ._events import DispatchWithEvents as DispatchWithEvents
from ._events import WithEvents as WithEvents
from ._events import pump as pump
from ._install import install as install
from ._objects import Dispatch as Dispatch
from ._objects import Object as Object
from ._values import MISSING as MISSING
from ._values import VARIANT as VARIANT
