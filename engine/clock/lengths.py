"""Control's changes to the lengths of steps that are still to come."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, pairwise

from engine.clock import services
from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.calendar import date_of, next_time_of
from engine.core.running_timetable import planned_timetable, running_timetable, runs_of_turns
from engine.core.time_fields import period_in, period_names, require_period_key
from engine.models import StepLength
from engine.refusals import Invalid
from engine.store.state import State
from engine.timetable import ENDLESS, Timetable
from engine.wording import length_of_time

# Scaled steps end on a multiple of this, and none is scaled down to less.
ROUND_SECONDS = 5


@dataclass(frozen=True)
class LengthsPlan:
    """The turns that are left, with a column for each run of them. A step that is not in a run has None."""

    headings: list[str]
    steps: list[tuple[str, list[int | None]]]
    turn_seconds: list[int]


def change(act: Act, key: str, seconds: int, turn: int | None, *, once: bool) -> str:
    """With no turn, it is from the next time that the step begins."""
    state = act.state
    require_period_key(state, key)
    is_present = key == state.period.key
    is_under_way = is_present and state.timer.started
    turn = turn or (state.turn + is_under_way if is_present else next_time_of(state, key)[0])
    _require_turn(state, turn)
    index, period = period_in(state, turn, key)
    opens_the_game = is_present and not is_under_way and turn == state.turn
    if (turn, index) <= (state.turn, state.calendar.period) and not opens_the_game:
        advice = " To change what is left of it, use the clock's buttons." if is_under_way else ""
        raise Invalid.field("turn", f"{period.name} has already begun in turn {turn}. Choose a later turn.{advice}")
    StepLength.objects.create(key=key, first_turn=turn, last_turn=turn if once else ENDLESS, seconds=seconds)
    if opens_the_game:
        _wind_up(act)
    return _announce(act, period.name, seconds, turn, once=once)


def first_to_begin(state: State) -> int:
    """The first turn that has not begun."""
    return state.turn + state.timer.started


def scale(act: Act, seconds: int, turn: int | None, *, once: bool) -> str:
    """Each step keeps its share of the turn. With no turn, it is from the first that has not begun."""
    state = act.state
    first = first_to_begin(state)
    turn = turn or first
    _require_turn(state, turn)
    if turn < first:
        raise Invalid.field("turn", f"Turn {turn} has already begun. Choose a later turn, or change single steps.")
    runs = runs_of_turns(state, turn, turn if once else ENDLESS)
    scaled = [(run, _scaled(planned_timetable(state, run.start), seconds)) for run in runs]
    with keeping_the_first_step(act):
        for run, lengths in scaled:
            for key, length in lengths.items():
                StepLength.objects.create(key=key, first_turn=run.start, last_turn=run[-1], seconds=length)
    return _announce(act, "the turn" if once else "a turn", seconds, turn, once=once)


@contextmanager
def keeping_the_first_step(act: Act) -> Iterator[None]:
    """Until it is started, the clock shows the first step's whole length, and must follow a change to that."""
    before = _opening_seconds(act.state)
    yield
    if before is not None and _opening_seconds(act.state) != before:
        _wind_up(act)


def _opening_seconds(state: State) -> int | None:
    return None if state.timer.started else running_timetable(state).periods[state.calendar.period].seconds


def _wind_up(act: Act) -> None:
    services.set_time_left(act.state.timer, act.now, _opening_seconds(act.state) or 0)


def _scaled(timetable: Timetable, seconds: int) -> dict[str, int]:
    """The moments at which the steps end are rounded, and not their lengths, so that they add up."""
    periods = [period for period in timetable.periods if period.seconds]
    ends = (end * seconds / timetable.turn_seconds for end in accumulate(period.seconds for period in periods[:-1]))
    edges = [0, *(ROUND_SECONDS * round(end / ROUND_SECONDS) for end in ends), seconds]
    lengths = {period.key: end - start for period, (start, end) in zip(periods, pairwise(edges), strict=False)}
    if squeezed := next((period for period in periods if lengths[period.key] < ROUND_SECONDS), None):
        raise Invalid.field("duration", f"That leaves no time for {squeezed.name}. Give the turn longer.")
    return lengths


def _require_turn(state: State, turn: int) -> None:
    if turn > state.calendar.last_turn:
        raise Invalid.field("turn", f"The game ends with turn {state.calendar.last_turn}. Add a turn first.")


def _announce(act: Act, what: str, seconds: int, turn: int, *, once: bool) -> str:
    when = f"In {date_of(act.state, turn)} only" if once else f"From {date_of(act.state, turn)}"
    act.record(text := f"{when}, {what} will last {length_of_time(seconds)}.", EVERYONE)
    return text


def forget(state: State, keys: Collection[str]) -> None:
    """For a game whose own rules have just given these periods new lengths."""
    for each in [each for each in state.rows(StepLength) if each.key in keys]:
        each.delete()


def plan(state: State) -> LengthsPlan:
    runs: list[tuple[range, dict[str, int]]] = []
    for run in runs_of_turns(state, state.turn, state.calendar.last_turn):
        lengths = {period.key: period.seconds for period in planned_timetable(state, run.start).periods}
        first = runs.pop()[0].start if runs and runs[-1][1] == lengths else run.start
        runs.append((range(first, run.stop), lengths))
    steps = [(name, [lengths.get(key) for _, lengths in runs]) for key, name in period_names(state).items()]
    return LengthsPlan(
        headings=[_heading(run) for run, _ in runs],
        steps=[(name, lengths) for name, lengths in steps if any(lengths)],
        turn_seconds=[sum(lengths.values()) for _, lengths in runs],
    )


def _heading(run: range) -> str:
    if run[-1] == ENDLESS:
        return f"From turn {run.start}"
    return f"Turn {run.start}" if len(run) == 1 else f"Turns {run.start} to {run[-1]}"
