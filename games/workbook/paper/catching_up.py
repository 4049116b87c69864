"""Catching up from paper: the game is put where play by hand has reached, and no rule is run on the way."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches

from django.core.exceptions import ValidationError

from engine.clock import services as clock
from engine.core import freezing
from engine.core.acts import Act
from engine.core.calendar import date_of
from engine.core.feature import Answer
from engine.core.forms import Whole
from engine.dice.selectors import waiting_rolls
from engine.models import Hold
from engine.news import services as news
from engine.refusals import Invalid
from engine.store.state import State
from engine.wording import counted, listed
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.formulas.world import Copy, Sort
from games.workbook.models import GivenOrder, Motion
from games.workbook.orders.selectors import WAITING
from games.workbook.orders.services import THROW
from games.workbook.phases.services import note_begun, note_left
from games.workbook.rules.store import ChangeCause
from games.workbook.store.play import Play, playing
from games.workbook.store.standing import Status
from games.workbook.tracks.services import located
from games.workbook.votes.selectors import UNDECIDED

Cells = Mapping[str, str]
ON_PAPER = "Settled on paper."
NOBODY = ("", "nobody", "nowhere")
MOST_NEW = 100


def catch_up(
    act: Act,
    *,
    turn: int | None,
    phase: str,
    run_start: bool,
    tracks: Cells,
    places: Cells,
    holders: Cells,
    at: Cells,
    new: Cells,
) -> Answer:
    state = act.state
    freezing.require_unfrozen(state)
    target = _target(state, turn, phase.lower())
    leaps = target != (state.turn, state.calendar.period)
    clock.stand_still(act)
    if target[0] > state.turn:
        note_left(act)
    closed = _leap(act, target) if leaps else []
    with playing(act) as play:
        cause = ChangeCause("Played on paper", play.book.everybody, follows=True)
        _enter_places(play, places, cause)
        _enter_items(play, holders, at, new, cause)
        _enter_tracks(play, tracks, cause)
    moment = f"{date_of(state)}, {state.period.name}"
    if leaps:
        if not run_start:
            note_begun(act)
        news.bulletin(act, "The record is brought up to date", f"After play on paper, the game stands at {moment}.")
    no_result = f" Closed with no result: {listed(closed)}." if closed else ""
    return {"message": f"The game stands paused at {moment}.{no_result}"}


def _target(state: State, turn: int | None, phase: str) -> tuple[int, int]:
    calendar, turn = state.calendar, turn or state.turn
    if turn > calendar.last_turn:
        raise Invalid.field("turn", f"The game ends with turn {calendar.last_turn}. Add turns on the desk first.")
    periods = state.whole_timetable.of_turn(turn).periods
    keys, phase = [period.key for period in periods], phase or state.period.key
    if phase not in keys:
        raise Invalid.field("phase", f"{date_of(state, turn)} has only {listed(each.name for each in periods)}.")
    target = turn, keys.index(phase)
    if target < (state.turn, calendar.period):
        now = f"The game is already at {date_of(state)}, {state.period.name}. To go back, rewind it."
        raise Invalid.field("turn" if turn < state.turn else "phase", now)
    return target


def _leap(act: Act, target: tuple[int, int]) -> list[str]:
    """Gives what was closed on the way, as in "3 orders"."""
    state = act.state
    orders = [row for row in state.rows(GivenOrder) if row.status in WAITING]
    motions = [row for row in state.rows(Motion) if row.status in UNDECIDED and not row.stays_open]
    for order in orders:
        order.change(status=Status.WITHDRAWN, outcome=ON_PAPER)
    for motion in motions:
        motion.change(status=Motion.Status.WITHDRAWN, outcome=ON_PAPER)
    for roll in [each for each in waiting_rolls(state) if each.key.startswith(f"{THROW.name}:")]:
        roll.delete()
    for hold in state.rows(Hold):
        hold.delete()
    state.calendar.change(locked_at={}, lock_waits=False, was_running=False)
    clock.enter_period(act, *target, act.now)
    return [counted(len(rows), noun) for noun, rows in (("order", orders), ("motion", motions)) if rows]


def _enter_tracks(play: Play, cells: Cells, cause: ChangeCause) -> None:
    for cell, typed in cells.items():
        key, _, of = cell.partition(".")
        try:
            key, owner = located(play, key, of)
        except Invalid:
            raise Invalid.field(f"tracks.{cell}", f"This game has no track {cell[:80]}.") from None
        track, label = play.book.track[key], play.book.glossary.label(key, owner)
        if track.formula:
            raise Invalid.field(f"tracks.{cell}", f"{label} is worked out by its formula.")
        least = -LARGEST_TRACK if track.min is None else track.min
        most = LARGEST_TRACK if track.max is None else track.max
        try:
            figure = Whole(least, most).clean(typed)
        except ValidationError:
            raise Invalid.field(f"tracks.{cell}", f"{label}: give a whole number from {least:,} to {most:,}.") from None
        if figure != (old := play.stored(key, owner) or 0):
            play.set_track(key, owner, old, figure, cause)


def _enter_places(play: Play, cells: Cells, cause: ChangeCause) -> None:
    for place, typed in cells.items():
        if all(each.key != place for each in play.book.places):
            raise Invalid.field("places", f"This game has no place {place[:80]}.")
        if (holder := _holder(play, f"places.{place}", typed)) != play.holder_of(place):
            play.set_holder(place, holder, cause)


def _enter_items(play: Play, holders: Cells, at: Cells, new: Cells, cause: ChangeCause) -> None:
    for copy_id in dict.fromkeys([*holders, *at]):
        if (copy := play.copy(copy_id)) is None:
            raise Invalid.field("holders", f"This game has no item {copy_id[:80]}.")
        holder = _holder(play, f"holders.{copy_id}", holders[copy_id]) if copy_id in holders else copy.holder
        place = _named(play, f"at.{copy_id}", at[copy_id], [Sort.PLACE]) if copy_id in at else copy.at
        _put(play, copy, holder, place, cause)
    for key, typed in new.items():
        if key not in play.book.item or not play.book.item[key].endless:
            raise Invalid.field("new", f"This game has no endless supply of {key[:80]}.")
        if len(names := [name for name in typed.split(";") if name.strip()]) > MOST_NEW:
            raise Invalid.field(f"new.{key}", f"Give at most {MOST_NEW} at a time.")
        for holder in filter(None, (_holder(play, f"new.{key}", name) for name in names)):
            play.hand_over(play.new_copy(key, holder), holder, cause)


def _put(play: Play, copy: Copy, holder: str, place: str, cause: ChangeCause) -> None:
    if (holder, place) == (copy.holder, copy.at):
        return
    if play.book.item[copy.key].endless and not (holder or place):
        play.drop_copy(copy, cause)
    elif holder != copy.holder:
        play.hand_over(replace(copy, at=place), holder, cause)
    else:
        play.put_copy(replace(copy, at=place), cause)


def _holder(play: Play, field: str, typed: str) -> str:
    return _named(play, field, typed, [Sort.TEAM, Sort.ROLE])


def _named(play: Play, field: str, typed: str, sorts: Iterable[Sort]) -> str:
    """The key of the thing with this key or name."""
    glossary, word = play.book.glossary, _plain(typed)
    things = [thing for sort in sorts for thing in glossary.sets[f"{sort}s"]]
    keys = [each.key for each in things if each.key == word]
    keys = keys or [each.key for each in things if _plain(glossary.name(each)) == word]
    if len(keys) > 1:
        raise Invalid.field(field, f"Several are called “{typed.strip()}”. Give one of: {', '.join(keys)}.")
    if keys or word in NOBODY:
        return keys[0] if keys else ""
    names = {_plain(glossary.name(each)): glossary.name(each) for each in things}
    hint = "".join(f" Did you mean {names[near]}?" for near in get_close_matches(word, names, 1))
    raise Invalid.field(field, f"Nothing here is called “{typed.strip()[:80]}”.{hint}")


def _plain(name: str) -> str:
    return " ".join(name.replace("’", "'").casefold().split())
