"""A hall's screens, without their browsers: each joins as a device, and watches a real page's panels."""

import asyncio
import html
import json
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice

import httpx
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.hall.figures import Failure
from benchmarks.hall.patches import patched

PANEL = re.compile(r'data-panel="([^"]+)" data-digest="([^"]*)"')
HALL_AND_CONTROL = (("hall", ""), ("control", ""), ("control", "map"), ("control", "map"), ("control", "news"))
TEAM_PAGES = ("", "map", "treasury", "news")
CSRF = "x" * 32
# As in engine/live/messages.py, which cannot be imported without a database.
PIECE_BYTES = 4096
ANSWER_SECONDS = 1.0

# Each different push is kept once, however many screens it went to, and so is each text of a panel, by its digest.
_pushes: dict[bytes, bytes] = {}
_texts: dict[tuple[str, str], str] = {}


@dataclass(eq=False)
class Screen:
    seat: str
    page: str
    address: str
    headers: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    pushes: list[tuple[float, bytes]] = field(default_factory=list)
    pushed_bytes: int = 0
    # Whose own seat it is, if it is not the table's.
    person: str = ""
    socket: ClientConnection = field(init=False)
    listener: "asyncio.Task[None]" = field(init=False)

    @property
    def kind(self) -> str:
        """Screens of one kind are sent the same bytes."""
        return f"{self.person or self.seat}.{self.page}"

    async def connect(self) -> None:
        """Returns once it is current. Like a page that has just loaded, it asks for every panel whole."""
        self.socket = await connect(
            f"{self.address}?packed",
            additional_headers=self.headers,
            proxy=None,
            compression=None,
            max_size=None,
            ping_interval=None,
            max_queue=None,
        )
        await self.socket.send(json.dumps({"watch": dict.fromkeys(self.digests, "")}))
        while await self._take_message():
            pass
        self.listener = asyncio.create_task(self._listen())

    async def close(self) -> None:
        if self.listener.done():
            raise Failure(f"The server dropped a screen of {self.kind}.")
        await self.socket.close()
        await self.listener

    def panels_since(self, moment: float) -> Iterator[tuple[float, bytes, dict[str, str]]]:
        """Earlier pushes are read too, since each is a patch to the one before."""
        read = ((arrived, push, panels_in(push)) for arrived, push in self.pushes)
        return (each for each in read if each[0] > moment)

    async def _listen(self) -> None:
        """It answers as a browser does."""
        answered = 0.0
        with suppress(ConnectionClosed):
            while True:
                await self._take_message()
                if time.perf_counter() - answered > ANSWER_SECONDS:
                    answered = time.perf_counter()
                    await self.socket.send("here")

    async def _take_message(self) -> bool:
        """False for a heartbeat. Pushes are only timed here, and read at the end, so as to delay no other screen."""
        push = b""
        while isinstance(piece := await self.socket.recv(), bytes):
            push += piece
            self.pushed_bytes += len(piece) + (2 if len(piece) < 126 else 4)
            if len(piece) != PIECE_BYTES:
                self.pushes.append((time.perf_counter(), _pushes.setdefault(push, push)))
                return True
        return False


@cache
def panels_in(push: bytes) -> dict[str, str]:
    panels = {}
    for address, (digest, change, *before) in json.loads(zlib.decompress(push, -zlib.MAX_WBITS))["panels"].items():
        text = patched(_texts[address, before[0]], change) if before else change
        panels[address] = _texts.setdefault((address, digest), text)
    return panels


def seating_plan(teams: list[str], screens: int) -> list[tuple[str, str]]:
    """The seat and page of each screen: the hall and Control, then the teams evenly over their four pages."""
    tables = [
        (team, TEAM_PAGES[(place + row) % len(TEAM_PAGES)])
        for row in range(len(TEAM_PAGES))
        for place, team in enumerate(teams)
    ]
    return [*HALL_AND_CONTROL, *islice(cycle(tables), screens)][:screens]


async def join(browser: httpx.AsyncClient, token: str, seat: str, page: str) -> Screen:
    """A new device at this seat, which has not yet loaded its page."""
    joined = await browser.post(f"/join/{token}", headers={"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF})
    browser.cookies.clear()
    home = joined.url.join(joined.headers["Location"])
    headers = {"Cookie": f"seat={joined.cookies['seat']}", "Origin": f"http://{home.netloc.decode()}"}
    return Screen(seat, page, str(home.join("live").copy_with(scheme="ws")), headers)


async def load_page(browser: httpx.AsyncClient, screen: Screen, page: str) -> str:
    address = httpx.URL(screen.address).copy_with(scheme="http").join(f"./{page}")
    return (await browser.get(address, headers=screen.headers)).raise_for_status().text


def digests_in(page: str) -> dict[str, str]:
    return {html.unescape(address): digest for address, digest in PANEL.findall(page)}
