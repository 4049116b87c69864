"""Pauses the clock when every team's devices drop at once. Tablets that doze off one by one do not count."""

import uuid
from collections.abc import Collection

from django.utils import timezone

from engine.acts import Stage
from engine.selectors.clock import is_played_by_post
from engine.services import clock
from engine.transactions import writing

FEWEST_TEAMS = 3
AT_ONCE_SECONDS = 10.0
# Long enough for a page to reload, or a socket to fall back to polling.
PATIENCE_SECONDS = 4.0
REASON = "Every team's devices dropped at once, so the hall's wi-fi has probably failed."


class Lookout:
    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def sees_outage(self, connected: Collection[str], teams_in_game: int, now: float) -> bool:
        """True once for each outage, so that Control may resume the clock and play on from paper."""
        self._last_seen |= dict.fromkeys(connected, now)
        last = max(self._last_seen.values(), default=now)
        if now - last < PATIENCE_SECONDS:
            return False
        together = sum(last - seen <= AT_ONCE_SECONDS for seen in self._last_seen.values())
        self._last_seen.clear()
        return together >= min(FEWEST_TEAMS, teams_in_game)


def pause_for_outage(game_id: uuid.UUID, reason: str = REASON) -> None:
    with writing(game_id) as state:
        # With no countdown nobody loses by it, and with no umpire nobody would resume. By post, players just leave.
        if state.timer.due and state.calendar.umpired and not is_played_by_post(state):
            clock.pause_at_last_tick(Stage(state, timezone.now()), reason)
