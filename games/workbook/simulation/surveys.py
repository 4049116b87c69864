"""Notes what a simulated game's tables will not show later. Each note is the input of an entry that changes nothing."""

from collections import Counter
from dataclasses import replace
from enum import IntEnum
from random import Random
from typing import Any

from engine.core.acts import LockedGame
from engine.matters.services import LOOSE_END
from engine.models import Entry, Matter
from engine.store.state import State
from games.workbook.caretaker.ordering import drafts
from games.workbook.formulas.world import Order, World
from games.workbook.models import GivenOrder
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Refused
from games.workbook.rules.position import owners_of, value_of
from games.workbook.scenario.records import CONTROL, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.play import ROWS_RUN
from games.workbook.store.standing import Standing

NOTE = "simulation.note"
# For each track, its figures with the number of owners that stand at each.
Figures = dict[str, list[tuple[int, int]]]


class Means(IntEnum):
    """How near anybody came to being able to do an action."""

    NEVER_OPEN = 0
    NOTHING_TO_CHOOSE = 1
    NEEDS_UNMET = 2
    TOO_DEAR = 3
    ENOUGH = 4


def note_means(locked: LockedGame) -> None:
    """As a phase opens, before the caretakers have spent anything."""
    if locked.state.game.simulated and not locked.state.calendar.finished:
        world = Standing(locked.state)
        _note(locked, means={action.key: int(_means_for(world, action)) for action in world.book.actions})


def note_tracks(locked: LockedGame) -> None:
    """As a phase has ended, since by the time that a turn is measured the next one's rules have run."""
    if locked.state.game.simulated:
        world = Standing(locked.state)
        if world.phase == world.book.phases_in(world.turn)[-1].key:
            _note(locked, tracks=figures_in(world.book, world))


def figures_in(book: Rulebook, world: World) -> Figures:
    found = {}
    for track in book.tracks:
        values = (value_of(book, world, track.key, owner) for owner in owners_of(book, world, track))
        found[track.key] = sorted(Counter(value for value in values if value is not None).items())
    return found


def measure(state: State, turn: int) -> dict[str, Any]:
    world = Standing(state)
    inputs = list(Entry.objects.filter(game=state.game, turn=turn).values_list("action", "input"))
    notes = [note for action, note in inputs if action == NOTE]
    surveys = [note["means"] for note in notes if "means" in note]
    tracks = next((note["tracks"] for note in notes if "tracks" in note), None)
    return {
        "tracks": tracks or figures_in(world.book, world),
        "means": {key: max((each[key] for each in surveys), default=0) for key in world.book.action},
        "done": dict(Counter(row.action for row in state.rows(GivenOrder) if row.turn == turn and row.paid_in)),
        "rules": sorted({row for _, given in inputs for row in given.get(ROWS_RUN, ())}),
        "loose_ends": [row.text for row in state.rows(Matter) if (row.turn, row.kind) == (turn, LOOSE_END)],
    }


def _note(locked: LockedGame, **facts: object) -> None:
    with locked.entry(NOTE, given=facts):
        pass


def _means_for(world: Standing, action: WorkbookAction) -> Means:
    book, luck, best = world.book, Random(world.moment), Means.NEVER_OPEN
    for seat in sorted(book.seats_in(action.who) | {CONTROL}):
        if rules.may_do(book, action, seat) and not rules.why_wait(book, world, action, seat):
            best = max(best, Means.NOTHING_TO_CHOOSE)
            for order in drafts(world, action, seat, luck):
                if (best := max(best, _means_to_pay(world, order))) is Means.ENOUGH:
                    return best
    return best


def _means_to_pay(world: Standing, order: Order) -> Means:
    free = replace(order, price={cost.track: 0 for cost in world.book.action[order.action].cost})
    for trial, failing in ((free, Means.NEEDS_UNMET), (order, Means.TOO_DEAR)):
        try:
            rules.payable(world.book, world, trial)
        except Refused:
            return failing
    return Means.ENOUGH
