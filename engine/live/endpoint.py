"""A seat's `live` address, in plain ASGI: a WebSocket, or a poll where sockets are blocked.

A screen sends {"watch": {ADDRESS: DIGEST}}, with the digest of the text that it holds or else "", and is sent what
`messages` describes. At `live?packed` a socket's pushes are compressed. A screen answers "here", at most once a second.
"""

import asyncio
import gzip
import json
import re
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from django.db import InterfaceError, OperationalError
from django.http import parse_cookie

from engine.live import messages
from engine.live.hub import Hub, Room
from engine.live.line import LINE, SocketLine
from engine.live.screen import Screen
from engine.seats.encryption import crosses_the_wifi
from engine.seats.selectors import COOKIE, Sitter, sitter_at
from engine.store import database_health
from engine.web import csp

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATH = re.compile(r"/g/([\w-]+)/([\w-]+)(?:/as/([\w-]+))?/live", re.ASCII)
POLL_SECONDS = 5.0
MOST_PANELS = 40
NO_SEAT = 4401
WORTH_COMPRESSING = 200


async def serve_live(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    # Taken out, here and below, so that a socket which has closed is in no cycle and is freed at once.
    line = scope.get("extensions", {}).pop(LINE, None)
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    place = PATH.fullmatch(scope["path"])
    token = parse_cookie(headers.get("cookie", "")).get(COOKIE, "")
    client = (scope.get("client") or [""])[0]
    if database_health.trouble is database_health.OUT_OF_REACH:
        return await _put_off(scope, send)
    try:
        sitter = await hub.in_thread(
            lambda: sitter_at(place[1], place[2], token, client, place[3] or "") if place else None
        )
    except (OperationalError, InterfaceError) as error:
        if database_health.trouble_in(error) is None:
            raise
        return await _put_off(scope, send)
    if sitter and _is_in_clear(scope, headers):
        sitter = replace(sitter, in_clear=True)
    if scope["type"] == "http":
        return await _poll(hub, sitter, scope, send, inflates="gzip" in headers.get("accept-encoding", ""))
    await receive()
    if not place or ("origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")):
        return await send({"type": "websocket.close"})
    await send({"type": "websocket.accept"})
    if sitter is None:
        return await send({"type": "websocket.close", "code": NO_SEAT})
    await _converse(hub, Screen(sitter, scope["query_string"] == b"packed", line), line, receive, send)


async def reply(send: Send, status: int, body: str, *, inflates: bool = False) -> None:
    content, headers = body.encode(), {"content-type": "application/json", "cache-control": "no-store"}
    if inflates and len(content) > WORTH_COMPRESSING:
        content, headers["content-encoding"] = gzip.compress(content, 6, mtime=0), "gzip"
    headers["content-length"] = str(len(content))
    headers |= {csp.HEADER.lower(): csp.INERT, "x-content-type-options": "nosniff"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": content})


def _is_in_clear(scope: Scope, headers: dict[str, str]) -> bool:
    """Such a screen holds another pass, which the room refuses to a seat that needs HTTPS."""
    client, server = ((scope.get(end) or [""])[0] for end in ("client", "server"))
    is_secure = scope["scheme"] in ("https", "wss") or headers.get("x-forwarded-proto") == "https"
    return not is_secure and crosses_the_wifi(client, server, headers)


async def _put_off(scope: Scope, send: Send) -> None:
    """Nobody can be recognised without the database. The screen keeps asking, and meanwhile says why."""
    if scope["type"] == "http":
        return await reply(send, 503, json.dumps({"trouble": str(database_health.trouble or "")}))
    await send({"type": "websocket.close"})


async def _converse(hub: Hub, screen: Screen, line: SocketLine, receive: Receive, send: Send) -> None:
    room = hub.room(screen.sitter.seat.game_id)

    def hear() -> None:
        screen.overdue_at = None
        room.hear(screen.sitter)

    line.on_here = hear
    room.screens.add(screen)
    screen.speaker = asyncio.create_task(_speak(screen, line, send))
    sides = [asyncio.create_task(_listen(room, screen, receive)), screen.speaker]
    try:
        await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.leave(screen)
        screen.line = screen.speaker = None
        for side in sides:
            side.cancel()


async def _listen(room: Room, screen: Screen, receive: Receive) -> None:
    while (message := await receive())["type"] == "websocket.receive":
        if (digests := _watched(message.get("text") or "")) is not None:
            room.watch(screen, digests)


async def _speak(screen: Screen, line: SocketLine, send: Send) -> None:
    """Ends when the seat is revoked. The room ends it if the screen is too slow to take what it is sent."""
    with suppress(OSError, RuntimeError):
        while True:
            await screen.wake.wait()
            await line.writable.wait()
            if screen.revoked:
                return await send({"type": "websocket.close", "code": NO_SEAT})
            line.put(screen.take_frames())


async def _poll(hub: Hub, sitter: Sitter | None, scope: Scope, send: Send, *, inflates: bool) -> None:
    if sitter is None:
        return await reply(send, 401, "{}")
    query = {name: values[0] for name, values in parse_qs(scope["query_string"].decode("latin-1")).items()}
    if (digests := _watched(query.get("message", ""))) is None:
        return await reply(send, 400, "{}")
    room, screen = hub.room(sitter.seat.game_id), Screen(sitter)
    room.watch(screen, digests)
    try:
        await asyncio.wait_for(screen.wake.wait(), POLL_SECONDS)
        changes = screen.take_changes()
    except TimeoutError:
        return await reply(send, 503, "{}")
    finally:
        room.leave(screen)
    room.count_poller(sitter, query.get("tab", "")[:32])
    await reply(send, 401 if screen.revoked else 200, messages.with_the_time(changes), inflates=inflates)


def _watched(text: str) -> dict[str, str] | None:
    try:
        digests = json.loads(text)["watch"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    if not isinstance(digests, dict) or len(digests) > MOST_PANELS:
        return None
    plain = all(name.isascii() and name.isprintable() and len(name) < 200 for name in digests)
    return digests if plain and all(isinstance(digest, str) for digest in digests.values()) else None
