"""Where each inject stands. All of this is for Control alone."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.audience import Audience, Viewer
from engine.core.calendar import date_of
from engine.core.running_timetable import rehearsal_of
from engine.models import CueRun, Inject, InjectSent
from engine.store.state import State


class InjectStatus(StrEnum):
    MISSED = "missed"
    WAITING = "waiting"
    SENT = "sent"


@dataclass(frozen=True)
class Listed:
    inject: Inject
    status: InjectStatus
    date: str
    step_name: str
    readers: str

    def to_json(self) -> dict[str, object]:
        inject = self.inject
        when = {"turn": inject.turn, "step": inject.period_key, "seconds": inject.seconds}
        what = {"sent_as": inject.form, "to": Audience.from_stored(inject.audience).keys, "text": inject.text}
        return {"name": f"Inject {inject.number}", **when, **what, "status": self.status.value}


def cue_key(inject: Inject) -> str:
    """One that is moved within its period is a new cue."""
    return f"inject {inject.number} {inject.version}"


def is_sent(state: State, inject: Inject) -> bool:
    return inject.number in state.index(InjectSent, "inject")


def is_armed(state: State, inject: Inject) -> bool:
    """A rehearsal sends only those that were set during it. The rest are Saturday's surprises."""
    rehearsal = rehearsal_of(state)
    is_kept_back = rehearsal is not None and inject.made_in_entry <= rehearsal.details["after"]
    return not (inject.dropped or is_kept_back or is_sent(state, inject))


def in_this_period(state: State) -> list[Inject]:
    own = state.grouped(Inject, "turn", state.turn)
    return [inject for inject in own if inject.period_key == state.period.key and is_armed(state, inject)]


def status_of(state: State, inject: Inject) -> InjectStatus:
    """One is missed if the game leapt over its period, or if its sending failed or was reversed."""
    if is_sent(state, inject):
        return InjectStatus.SENT
    place, now = _place(state, inject), (state.turn, state.calendar.period)
    if place > now or not is_armed(state, inject):
        return InjectStatus.WAITING
    has_run = place < now or state.where(CueRun, turn=now[0], period=now[1], key=cue_key(inject))
    return InjectStatus.MISSED if has_run else InjectStatus.WAITING


def injects(viewer: Viewer, *wanted: InjectStatus) -> list[Listed]:
    """In the order of their moments."""
    state = viewer.state
    standing = [inject for inject in state.rows(Inject) if not inject.dropped] if viewer.is_control else []
    found = [
        (inject, status)
        for inject in standing
        if (status := status_of(state, inject)) in (wanted or tuple(InjectStatus))
    ]
    found.sort(key=lambda each: (_place(state, each[0]), each[0].seconds))
    return [_listed(state, *each) for each in found]


def _place(state: State, inject: Inject) -> tuple[int, int]:
    """One whose period has since left the timetable comes before all others of its turn."""
    keys = [period.key for period in state.whole_timetable.of_turn(inject.turn).periods]
    return inject.turn, keys.index(inject.period_key) if inject.period_key in keys else -1


def _listed(state: State, inject: Inject, status: InjectStatus) -> Listed:
    turn, index = _place(state, inject)
    name = state.whole_timetable.of_turn(turn).periods[index].name if index >= 0 else inject.period_key
    return Listed(inject, status, date_of(state, turn), name, Audience.from_stored(inject.audience).in_words(state))
