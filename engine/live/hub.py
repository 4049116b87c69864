"""Keeps every screen of a game current: each change is rendered once per audience and sent where it differs."""

import asyncio
import logging
import time
import uuid
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import close_old_connections

from engine.audience import Role
from engine.live.panels import Rendered
from engine.live.press import Edition, Press, Wanted
from engine.selectors.seats import Sitter

GATHER_SECONDS = 0.1
WATCH_SECONDS = 1.0
CURRENT_FOR_SECONDS = 4.0
POLLER_COUNTS_SECONDS = 8.0
IDLE_SECONDS = 30.0

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(eq=False)
class Screen:
    """One browser tab. `pending` holds only the newest of each panel, so a slow screen costs no memory."""

    sitter: Sitter
    digests: dict[str, str] = field(default_factory=dict)
    pending: dict[str, Rendered] = field(default_factory=dict)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    revoked: bool = False
    asked: int = 0
    answered: int = 0

    def wants(self) -> list[Wanted]:
        role, code = Role(self.sitter.shown.role), self.sitter.shown.team or None
        return [(role, code, address) for address in self.digests]

    def offer(self, edition: Edition, wants: list[Wanted], asked: int) -> None:
        self.revoked = self.sitter.own_pass not in edition.passes
        for want in () if self.revoked else wants:
            panel = edition.panels.get(want)
            if panel and self.digests.get(panel.address, panel.digest) != panel.digest:
                self.digests[panel.address] = panel.digest
                self.pending[panel.address] = panel
        if self.pending or self.revoked or self.answered != asked:
            self.answered = asked
            self.wake.set()

    def take_message(self) -> str:
        """Whatever is waiting, with the server's time. With no panels it is a heartbeat."""
        members = ",".join(panel.member for panel in self.pending.values())
        self.pending.clear()
        self.wake.clear()
        return f'{{"now":{round(time.time() * 1000)},"panels":{{{members}}}}}'


class Room:
    """The screens of one game."""

    def __init__(self, hub: "Hub", game_id: uuid.UUID) -> None:
        self.screens: set[Screen] = set()
        self.wake = asyncio.Event()
        self._hub, self._game_id, self._press = hub, game_id, Press(game_id)
        self._pollers: dict[tuple[tuple[str, ...], str], float] = {}
        self._checked_at = self._counted_at = 0.0
        self._used_at = time.monotonic()
        self.task = asyncio.create_task(self._run())

    @property
    def is_current(self) -> bool:
        """A heartbeat promises that nothing has been missed, so none is sent while the database is out of reach."""
        return time.monotonic() - self._checked_at < CURRENT_FOR_SECONDS

    def watch(self, screen: Screen, digests: dict[str, str]) -> None:
        # Where the screen and the server disagree, a push crossed with this request: send that panel afresh.
        screen.digests = {
            address: digest if screen.digests.get(address, digest) == digest else ""
            for address, digest in digests.items()
        }
        screen.asked += 1
        self.screens.add(screen)
        self.wake.set()

    def count_poller(self, sitter: Sitter, tab: str) -> None:
        self._used_at = self._pollers[sitter.counts_for, tab] = time.monotonic()

    async def _run(self) -> None:
        while self.screens or time.monotonic() - self._used_at < IDLE_SECONDS:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wake.wait(), WATCH_SECONDS)
            self.wake.clear()
            began = time.monotonic()
            try:
                changed = await self._round()
            except Exception:
                log.exception("The screens could not be brought up to date; trying again.")
                await asyncio.sleep(WATCH_SECONDS)
            else:
                # The first change goes out at once. Those on its heels are gathered.
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic() if changed else 0)
        del self._hub.rooms[self._game_id]

    async def _round(self) -> bool:
        served = [(screen, screen.wants(), screen.asked) for screen in self.screens]
        wanted = {want for _, wants, _ in served for want in wants}
        # What everybody shares, such as the map and the news, need not wait for each team's own sums.
        first = await self._hub.in_thread(lambda: self._press.run(wanted, public_only=True))
        if first.changed:
            for screen, wants, _ in served:
                screen.offer(first, wants, screen.answered)
            await asyncio.sleep(0)
        edition = await self._hub.in_thread(lambda: self._press.run(wanted))
        now = self._checked_at = time.monotonic()
        for screen, wants, asked in served:
            screen.offer(edition, wants, asked)
            self._used_at = now
        if now - self._counted_at >= WATCH_SECONDS * 0.9 and not self.wake.is_set():
            self._counted_at = now
            screens = self._count_screens(now)
            await self._hub.in_thread(lambda: self._press.report_screens(screens))
        return first.changed or edition.changed

    def _count_screens(self, now: float) -> dict[str, int]:
        self._pollers = {who: seen for who, seen in self._pollers.items() if now - seen < POLLER_COUNTS_SECONDS}
        counted = [*(screen.sitter.counts_for for screen in self.screens), *(keys for keys, _ in self._pollers)]
        return dict(Counter(key for keys in counted for key in keys))


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[uuid.UUID, Room] = {}
        self._threads = ThreadPoolExecutor(2, "panels")

    def room(self, game_id: uuid.UUID) -> Room:
        if game_id not in self.rooms:
            self.rooms[game_id] = Room(self, game_id)
        return self.rooms[game_id]

    def game_changed(self, game_id: uuid.UUID) -> None:
        if room := self.rooms.get(game_id):
            room.wake.set()

    async def in_thread(self, work: Callable[[], T]) -> T:
        def with_connection() -> T:
            try:
                return work()
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._threads, with_connection)

    def close(self) -> None:
        for room in self.rooms.values():
            room.task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)
