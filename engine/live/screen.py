"""One browser tab: the panels that it holds, and those that it is yet to be sent."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.live import messages
from engine.live.line import SocketLine
from engine.live.messages import Change
from engine.live.renderer import Drawing
from engine.live.rota import Wanted
from engine.models import Role
from engine.seats.selectors import Sitter
from engine.web.panels import Rendered

HEARTBEAT_SECONDS = 2.0
# A push does for a heartbeat, but does not tell the time.
TIME_TOLD_SECONDS = 10.0
TOO_SLOW_SECONDS = 10.0
MOST_LEFT_BEHIND = 4_000_000


class LeftBehind:
    """What screens showed when they last left, so that the next poll, or a socket that comes back, gets a patch too.

    It is filed by audience. Otherwise the digest of a guess at a rival's panel would be answered with a patch.
    """

    def __init__(self) -> None:
        self._panels: OrderedDict[tuple[Wanted, str], Rendered] = OrderedDict()
        self._characters = 0

    def keep(self, want: Wanted, panel: Rendered) -> None:
        if (key := (want, panel.digest)) not in self._panels:
            self._panels[key] = panel
            self._characters += len(panel.html)
        self._panels.move_to_end(key)
        while self._characters > MOST_LEFT_BEHIND:
            self._characters -= len(self._panels.popitem(last=False)[1].html)

    def find(self, want: Wanted, digest: str) -> Rendered | None:
        return self._panels.get((want, digest))


@dataclass(eq=False)
class Screen:
    """`pending` has only the newest of each panel, so a slow screen costs no memory, and catches up in one patch."""

    sitter: Sitter
    inflates: bool = False
    line: SocketLine | None = None
    wants: tuple[Wanted, ...] = ()
    # Only the digest, where the server does not know the text.
    on_show: dict[str, Rendered | str] = field(default_factory=dict)
    pending: dict[str, Rendered] = field(default_factory=dict)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    revoked: bool = False
    asked: int = 0
    answered: int = 0
    speaker: "asyncio.Task[None] | None" = None
    spoke_at: float = 0.0
    told_time_at: float = 0.0
    owed_heartbeat: bool = False
    overdue_at: float | None = None

    def watch(self, digests: Mapping[str, str], left_behind: LeftBehind) -> None:
        """An empty digest asks for the whole panel. Any other may have crossed with a push, which will still arrive."""
        seat = self.sitter.shown
        self.wants = tuple((Role(seat.role), seat.team or None, address, seat.viewer_key) for address in digests)
        self.on_show = {
            address: digest and (self.on_show.get(address) or left_behind.find(want, digest) or digest)
            for want, (address, digest) in zip(self.wants, digests.items(), strict=True)
        }
        self.pending = {address: panel for address, panel in self.pending.items() if address in digests}
        self.asked += 1

    def leave(self, left_behind: LeftBehind) -> None:
        for want in self.wants:
            if isinstance(panel := self.on_show[want[2]], Rendered):
                left_behind.keep(want, panel)

    def offer(self, panel: Rendered) -> None:
        if (before := self.on_show.get(panel.address)) is None:
            return
        if panel.digest == (before if isinstance(before, str) else before.digest):
            self.on_show[panel.address] = panel
            self.pending.pop(panel.address, None)
        else:
            self.pending[panel.address] = panel

    def send(self) -> None:
        """At once if the line is clear. Otherwise it is left to whoever waits for `wake`."""
        if self.line and self.line.writable.is_set() and not self.wake.is_set():
            self.line.put(self.take_frames())
        elif self.pending or self.owed_heartbeat:
            self.wake.set()

    def answer(self, drawing: Drawing, wants: tuple[Wanted, ...], asked: int) -> None:
        """All that it asked for, and a heartbeat, which tells it that it is current."""
        self.revoked = self.sitter.own_pass not in drawing.passes
        for want in () if self.revoked else wants:
            if panel := drawing.panels.get(want):
                self.offer(panel)
        self.answered, self.owed_heartbeat = asked, True
        self.wake.set()

    def check_pulse(self, now: float, *, is_current: bool) -> None:
        """Asks for a heartbeat if one is due, and drops a screen that has long taken nothing and said nothing."""
        beat_at = min(self.spoke_at + HEARTBEAT_SECONDS, self.told_time_at + TIME_TOLD_SECONDS)
        if self.wake.is_set():
            self.overdue_at = self.overdue_at or now + TOO_SLOW_SECONDS
            if self.speaker and now > self.overdue_at:
                self.speaker.cancel()
        elif is_current and self.answered and now >= beat_at:
            self.owed_heartbeat = True
            self.send()

    def take_changes(self) -> tuple[Change, ...]:
        changes = []
        for address, panel in sorted(self.pending.items()):
            before, self.on_show[address] = self.on_show[address], panel
            changes.append((None if isinstance(before, str) else before, panel))
        self.pending.clear()
        return tuple(changes)

    def take_frames(self) -> tuple[str | bytes, ...]:
        frames: tuple[str | bytes, ...] = ()
        self.wake.clear()
        if changes := self.take_changes():
            frames = messages.packed_push(changes) if self.inflates else (messages.push(changes),)
        if self.owed_heartbeat:
            frames += (messages.with_the_time(),)
            self.owed_heartbeat, self.told_time_at = False, time.monotonic()
        if frames:
            self.spoke_at, self.overdue_at = time.monotonic(), None
        return frames
