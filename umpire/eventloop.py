"""The server's event loop: uvloop where there is one, and on Windows a proactor that survives bad wi-fi.

Windows' other loop uses select(), which stops at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")
FOR_UVICORN = "umpire.eventloop:windows_loop" if sys.platform == "win32" else "auto"
# What Windows says of a device that has gone: an unexpected network error, name deleted, timed out, network or host
# unreachable, and not connected.
DEVICE_GONE = (59, 64, 121, 1231, 1232, 10057)
RETRY_SECONDS = 0.1


async def next_connection(listener: socket.socket, accept: Callable[[socket.socket], Awaitable[Accepted]]) -> Accepted:
    """asyncio's proactor closes the listening socket for good if one device hangs up while it is being accepted."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(0 if _is_a_hang_up(error) else RETRY_SECONDS)


def report_all_but_hang_ups(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_a_hang_up(context.get("exception")):
        loop.default_exception_handler(context)


def _is_a_hang_up(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in DEVICE_GONE


if sys.platform == "win32":

    class SteadyProactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(listener, super().accept))

    def windows_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(SteadyProactor())
        loop.set_exception_handler(report_all_but_hang_ups)
        return loop
