"""The hall benchmark: the time from sending a request to its arrival on every screen that shows it.

This process is the client. The server is another, on loopback, with a temporary data folder.
"""

import argparse
import asyncio
import html
import json
import math
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.screens import Screen, open_screen, seating_plan
from scripts.localstack import services, stores
from scripts.localstack.processes import LOOPBACK, StackError, free_port, unwind_on_signals

APART_SECONDS = 0.5
SETTLE_SECONDS = 2.0
RUN_SECONDS = 900
# The panels that must show each kind of write.
SHOWN_IN = {"news.post": {"headlines", "paper", "hall-paper"}, "area.edit": {"overlay"}}
AREA = "congo"


@dataclass(frozen=True)
class Write:
    action: str
    seat: str
    values: dict[str, Any]
    is_in: Callable[[str], bool]


@dataclass(frozen=True)
class Sent:
    write: Write
    at: float
    answered: float


def news_post(number: int, team: str) -> Write:
    headline = f"Despatch number {number:04} from the coast"
    body = "A gunboat has been sighted off the river's mouth, and the consul has sent for instructions. " * 3
    return Write("news.post", team, {"headline": headline, "body": body}, lambda panel: headline in panel)


def area_edit(_: int, team: str) -> Write:
    values = {"area": AREA, "holder": team, "status": "possession", "charted": True}
    return Write("area.edit", "control", values, lambda panel: _holder_in(panel) == team)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hall", description=__doc__)
    parser.add_argument("--screens", type=int, default=100, metavar="N", help="default: %(default)s")
    parser.add_argument("--writes", type=int, default=60, metavar="N", help="of each kind (default: %(default)s)")
    parser.add_argument("--stack", action="store_true", help="use PostgreSQL, Redis and Celery in place of SQLite")
    options = parser.parse_args()
    if not (1 <= options.screens <= 2000 and 1 <= options.writes <= 200):
        parser.error("--screens must be from 1 to 2000, and --writes from 1 to 200")
    unwind_on_signals()
    load = os.getloadavg()[0]
    try:
        with _server(options.stack) as (url, game):
            screens, sent = asyncio.run(
                asyncio.wait_for(_play(url, game, options.screens, options.writes), RUN_SECONDS)
            )
    except (StackError, httpx.HTTPError, OSError) as error:
        sys.exit(f"The benchmark could not run: {error!r}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"{len(screens)} screens; writes {APART_SECONDS} s apart; {'full stack' if options.stack else 'embedded'}")
    print(f"{os.cpu_count()} cores; load average {load:.1f} before and {os.getloadavg()[0]:.1f} after\n")
    print(f"{'ms':<42}{'p50':>7}{'p95':>7}{'max':>7}")
    for action in SHOWN_IN:
        _report(action, screens, [one for one in sent if one.write.action == action])


@contextmanager
def _server(full_stack: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder, python, port = Path(name), Path(sys.executable), free_port()
        settings = {"UMPIRE_DATA": str(folder / "umpire"), "DATABASE_URL": "", "REDIS_URL": "", "UMPIRE_URL": ""}
        if full_stack:
            settings["DATABASE_URL"] = stack.enter_context(stores.postgres(folder)).url
            settings["REDIS_URL"] = stack.enter_context(stores.redis(folder)).url
        stack.enter_context(services.web(python, settings, LOOPBACK, port, folder / "web.log"))
        if full_stack:
            stack.enter_context(services.timekeepers(python, settings, folder))
        yield f"http://{LOOPBACK}:{port}", services.new_game(python, settings, "--seed", "1")


async def _play(url: str, game: dict[str, Any], count: int, writes: int) -> tuple[list[Screen], list[Sent]]:
    seats = game["seats"]
    teams = sorted(set(seats) - {"control", "hall"})
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=30) as browser:

        async def post(seat: str, action: str, values: dict[str, Any]) -> None:
            headers = {"Authorization": f"Bearer {seats[seat]['token']}", "Idempotency-Key": os.urandom(8).hex()}
            answer = await browser.post(f"/api/v1/games/{game['game']}/actions/{action}", json=values, headers=headers)
            if answer.status_code != 200:
                raise httpx.HTTPError(f"{action} was refused: {answer.text}")

        async def send(write: Write, delay: float) -> Sent:
            """On time, whether or not the write before it has been answered."""
            await asyncio.sleep(delay)
            at = time.perf_counter()
            await post(write.seat, write.action, write.values)
            return Sent(write, at, time.perf_counter())

        screens = [await open_screen(browser, seats[seat]["link"], slug) for seat, slug in seating_plan(teams, count)]
        listening = asyncio.gather(*(screen.listen() for screen in screens))
        await post("control", "clock.start", {})
        plan = [make(number, teams[number % len(teams)]) for number in range(writes) for make in (news_post, area_edit)]
        sent = await asyncio.gather(*(send(write, SETTLE_SECONDS + n * APART_SECONDS) for n, write in enumerate(plan)))
        await asyncio.sleep(SETTLE_SECONDS)
        await asyncio.gather(listening, *(screen.socket.close() for screen in screens))
    return screens, sent


def _report(action: str, screens: list[Screen], sent: list[Sent]) -> None:
    showing = [screen for screen in screens if screen.panels & SHOWN_IN[action]]
    if not showing:
        sys.exit(f"No screen has a panel that shows {action}.")
    delays = [delays_on(screen, action, sent) for screen in showing]
    if missed := [screen.name for screen, row in zip(showing, delays, strict=True) if math.inf in row]:
        sys.exit(f"A {action} never arrived on {len(missed)} of {len(showing)} screens, such as {missed[0]}.")
    _print_row(f"{len(sent)} of {action}: answered", [one.answered - one.at for one in sent])
    _print_row(f"  on the last of {len(showing)} screens", [max(column) for column in zip(*delays, strict=True)])
    # A write also changes panels that do not name it, such as a team's income. They are told by their time alone.
    times = [arrived for screen in screens for arrived, _, _ in screen.pushes()]
    ends = [max((at - one.at for at in times if at < one.at + APART_SECONDS), default=0) for one in sent]
    _print_row("  the last panel of any kind", list(map(max, ends, *delays)))


def delays_on(screen: Screen, action: str, sent: list[Sent]) -> list[float]:
    """How long each write took to be seen on this screen. One that never was took for ever."""
    pushes = [(arrived, panel) for arrived, address, panel in screen.pushes() if address in SHOWN_IN[action]]
    return [
        next((arrived - one.at for arrived, panel in pushes if arrived > one.at and one.write.is_in(panel)), math.inf)
        for one in sent
    ]


def percentile(values: list[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def _print_row(label: str, seconds: list[float]) -> None:
    print(f"{label:<42}" + "".join(f"{percentile(seconds, percent) * 1000:7.0f}" for percent in (50, 95, 100)))


@cache
def _holder_in(overlay: str) -> object:
    (data,) = re.findall(r"\{.*\}", html.unescape(overlay), re.DOTALL)
    return json.loads(data)["areas"][AREA].get("holder")


if __name__ == "__main__":
    main()
