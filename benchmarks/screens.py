"""A hall's screens, without their browsers: each joins, loads a real page and watches its panels."""

import html
import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice

import httpx
from websockets.asyncio.client import ClientConnection, connect

PANEL = re.compile(r'data-panel="([^"]+)" data-digest="([^"]*)"')
HALL_AND_CONTROL = (("hall", ""), ("control", ""), ("control", "map"), ("control", "map"), ("control", "news"))
TEAM_PAGES = ("", "map", "treasury", "news")


@dataclass
class Screen:
    name: str
    panels: frozenset[str]
    socket: ClientConnection
    messages: list[tuple[float, str | bytes]] = field(default_factory=list)

    async def listen(self) -> None:
        """Messages are only timed here. Reading them waits until the end, so that it delays no other screen."""
        async for message in self.socket:
            self.messages.append((time.perf_counter(), message))

    def pushes(self) -> Iterator[tuple[float, str, str]]:
        """When each panel arrived, its address and its HTML."""
        for arrived, message in self.messages:
            for address, (_, content) in json.loads(message)["panels"].items():
                yield arrived, address, content


def seating_plan(teams: list[str], screens: int) -> list[tuple[str, str]]:
    """The seat and page of each screen: the hall and Control, then the teams evenly over their four pages."""
    tables = [
        (team, TEAM_PAGES[(place + row) % len(TEAM_PAGES)])
        for row in range(len(TEAM_PAGES))
        for place, team in enumerate(teams)
    ]
    return [*HALL_AND_CONTROL, *islice(cycle(tables), screens)][:screens]


async def open_screen(browser: httpx.AsyncClient, link: str, slug: str) -> Screen:
    browser.cookies.clear()
    page = (await browser.get(link, follow_redirects=True)).raise_for_status()
    if slug:
        page = (await browser.get(page.url.join(slug))).raise_for_status()
    digests = {html.unescape(address): digest for address, digest in PANEL.findall(page.text)}
    headers = {"Cookie": page.request.headers["Cookie"], "Origin": f"http://{page.url.netloc.decode()}"}
    address = str(page.url.join("live").copy_with(scheme="ws"))
    socket = await connect(address, additional_headers=headers, proxy=None, max_size=None, ping_interval=None)
    await socket.send(json.dumps({"watch": digests}))
    await socket.recv()
    return Screen(page.url.path, frozenset(digests), socket)
