"""Takes each connection, plain or encrypted, on the one port, and drops those that stall.

One port means one question from the firewall, one mapping in Docker, and one address on the cards.
"""

import asyncio
import selectors
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from engine.live.line import HERE, LINE

STALL_SECONDS = 30.0
LOOK_SECONDS = 0.1
# Windows can watch 512 sockets at once.
MOST_SILENT = 500
# The first byte of a TLS handshake. No HTTP request begins with it.
HANDSHAKE = b"\x16"


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, listener: socket.socket, tls: ssl.SSLContext) -> None:
        super().__init__(config)
        self._listener, self._tls = listener, tls
        self._closing = threading.Event()
        self._greetings: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        loop = asyncio.get_running_loop()

        def hand_over(client: socket.socket, is_encrypted: bool) -> None:
            loop.call_soon_threadsafe(self._begin_greeting, client, is_encrypted)

        # In a thread, since Windows' event loop cannot look at a byte without taking it.
        self._door = threading.Thread(target=accept_all, args=[self._listener, hand_over, self._closing], daemon=True)
        self._door.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._closing.set()
        await asyncio.to_thread(self._door.join)
        self._listener.close()
        for greeting in self._greetings:
            greeting.cancel()
        await super().shutdown()

    def _begin_greeting(self, client: socket.socket, is_encrypted: bool) -> None:
        self._greetings.add(greeting := asyncio.create_task(self._greet(client, is_encrypted)))
        greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, client: socket.socket, is_encrypted: bool) -> None:
        """A browser breaks off the handshake until its owner has accepted the certificate."""
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Impatient(self.config, self.server_state, self.lifespan.state),
                client,
                ssl=self._tls if is_encrypted else None,
                ssl_handshake_timeout=STALL_SECONDS if is_encrypted else None,
                # A phone that is asleep never answers the goodbye.
                ssl_shutdown_timeout=2 if is_encrypted else None,
            )
        except OSError:
            client.close()


class Impatient(HttpToolsProtocol):
    """uvicorn would wait for ever for the rest of a request from a phone that has left the hall."""

    _is_owed = True
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_afresh()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._wait_afresh()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_owed = False
        self._wait_afresh()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._is_owed = True
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._is_owed = False
        super().on_message_complete()

    def shutdown(self) -> None:
        self.transport.abort() if self._is_owed else super().shutdown()

    def _wait_afresh(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._stall = self.loop.call_later(STALL_SECONDS, self._give_up) if self._is_owed else None

    def _give_up(self) -> None:
        """While reading is paused, the silence is this server's own."""
        self._wait_afresh() if self.flow.read_paused else self.transport.abort()


class PatientSocket(WebSocketsSansIOProtocol):
    """On a slow link a ping queues behind a long push, so whatever a device says counts as its answer.

    It is also the live screens' `SocketLine`.
    """

    def handle_connect(self, event: Request) -> None:
        self.on_here: Callable[[], None] = lambda: None
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[LINE] = self

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # It holds its connection in a cycle, which only a full garbage collection would free.
        self.conn.parser.close()

    def handle_text(self, event: Frame) -> None:
        self.on_here() if event.fin and event.data == HERE else super().handle_text(event)

    def put(self, frames: tuple[str | bytes, ...]) -> None:
        if frames and self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(_on_the_wire(frames))

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.ping_timer or self.pong_timer:
            self.stop_keepalive()
            self.start_keepalive()


@lru_cache(maxsize=8)
def _on_the_wire(frames: tuple[str | bytes, ...]) -> bytes:
    """A server masks nothing, so these are the same bytes for every socket."""
    typed = ((Opcode.TEXT, each.encode()) if isinstance(each, str) else (Opcode.BINARY, each) for each in frames)
    return b"".join(Frame(opcode, data).serialize(mask=False) for opcode, data in typed)


def accept_all(
    listener: socket.socket, hand_over: Callable[[socket.socket, bool], None], until: threading.Event
) -> None:
    """Hands over each connection as soon as its first byte shows whether it is encrypted."""
    listener.setblocking(False)
    silent: dict[socket.socket, float] = {}
    with selectors.DefaultSelector() as watched:
        watched.register(listener, selectors.EVENT_READ, listener)

        def let_go(client: socket.socket) -> socket.socket:
            watched.unregister(client)
            del silent[client]
            return client

        while not until.is_set():
            for key, _ in watched.select(LOOK_SECONDS):
                if key.data is listener:
                    if client := _next_client(listener):
                        watched.register(client, selectors.EVENT_READ, client)
                        silent[client] = time.monotonic()
                elif first := _first_byte(let_go(key.data)):
                    hand_over(key.data, first == HANDSHAKE)
                else:
                    key.data.close()
            for client, since in list(silent.items()):
                if len(silent) > MOST_SILENT or time.monotonic() - since > STALL_SECONDS or until.is_set():
                    let_go(client).close()


def _next_client(listener: socket.socket) -> socket.socket | None:
    """A device may hang up while it is being accepted, and the process may be out of files for a while."""
    try:
        client, _ = listener.accept()
    except OSError as error:
        time.sleep(0 if isinstance(error, ConnectionError | BlockingIOError) else LOOK_SECONDS)
        return None
    client.setblocking(False)
    return client


def _first_byte(client: socket.socket) -> bytes:
    with suppress(OSError):
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return client.recv(1, socket.MSG_PEEK)
    return b""
