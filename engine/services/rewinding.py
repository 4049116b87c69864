"""Returns a game exactly to an earlier entry. The rewind is an entry too, so it can be undone in the same way."""

from collections import defaultdict

from engine.acts import Act
from engine.audience import EVERYONE
from engine.models import Entry
from engine.models.rows import Image, open_recorder
from engine.refusals import Refusal
from engine.selectors import history
from engine.selectors.clock import date_of
from engine.state import State
from engine.wording import sentence

AT_A_TIME = 500
HALF_DONE = "That is part of the way through a step's results, so check what is still to be done by hand."


def rewind(act: Act, target: Entry, reason: str, *, asker: str = "") -> str:
    """`asker` is the team that asked for it, unless Control did."""
    state = act.state
    at_rest = target.number in history.rests(state)
    marks_moved = _mark(act, target)
    recorder = open_recorder()
    recorder.put_back(_images_at(state, target))
    if not (marks_moved or recorder.changes):
        raise Refusal("The game already stands as it did then.")
    timer = state.timer
    timer.deadline, timer.paused_with, timer.started, timer.pause_reason = None, target.seconds_left, True, ""
    timer.last_tick = None
    timer.save()
    moment = f"{date_of(state)}, step {state.period.step}: {state.period.name}"
    undoing = state.query(Entry).filter(number=target.number + 1, action=history.REWIND).exists()
    what = "Control undoes its rewind, and the game is back at" if undoing else "Control rewinds the game to"
    what = f"At the request of {asker}, the game is rewound to" if asker else what
    act.record(f"{what} {moment}. {sentence(reason) if reason else ''}".strip(), EVERYONE)
    return f"The game stands paused at {moment}. {'' if at_rest else HALF_DONE}".strip()


def _images_at(state: State, target: Entry) -> dict[tuple[str, str], Image | None]:
    """Each row that has changed since, as the first such change found it."""
    images: dict[tuple[str, str], Image | None] = {}
    later = state.query(Entry).filter(number__gt=target.number).order_by("number")
    for changes in later.values_list("changes", flat=True).iterator(200):
        for change in changes:
            images.setdefault((change["table"], change["id"]), change["before"])
    return images


def _lasting(state: State) -> set[int]:
    """No rewind undoes what a seat did outside the game's tables and its clock, such as replacing a card."""
    idle = state.query(Entry).filter(reversible=False, changes=[]).exclude(actor="").values_list("number", "action")
    return {number for number, action in idle if not action.startswith(("clock.", "journal."))}


def _mark(act: Act, target: Entry) -> bool:
    """Mark as undone whatever had not led to the target, and unmark whatever had. Returns whether that is news."""
    state = act.state
    standing, lasting = history.standing_after(state, target.number), _lasting(state)
    moved: dict[int | None, list[history.Mark]] = defaultdict(list)
    for entry in history.marks(state):
        if entry.number in standing:
            undone_by = standing[entry.number]
        elif entry.number in lasting:
            continue
        else:
            undone_by = entry.undone_by or act.number
        if undone_by != entry.undone_by:
            moved[undone_by].append(entry)
    for undone_by, entries in moved.items():
        for start in range(0, len(entries), AT_A_TIME):
            numbers = [entry.number for entry in entries[start : start + AT_A_TIME]]
            state.query(Entry).filter(number__in=numbers).update(undone_by=undone_by)
    return any(entry.action != history.REWIND for entries in moved.values() for entry in entries)
