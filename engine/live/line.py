"""A socket, as `umpire/connections.py` lends it. By ASGI, each of a rush's thousands of messages would wake a task."""

import asyncio
from collections.abc import Callable
from typing import Protocol

# Its key among the extensions of a socket's scope.
LINE = "umpire.line"
# What a device answers.
HERE = b"here"


class SocketLine(Protocol):
    # Set while the device is taking what it is sent.
    writable: asyncio.Event
    on_here: Callable[[], None]

    def put(self, frames: tuple[str | bytes, ...]) -> None:
        """Sends them all, without waiting. A socket that has closed drops them."""
