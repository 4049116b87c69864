"""Moves a game on when nobody is left to wait for."""

from engine.acts import Act, Stage
from engine.audience import EVERYONE
from engine.gametype import game_type_of
from engine.selectors.clock import seconds_left
from engine.selectors.pace import is_waiting, step_of
from engine.services import caretakers, clock
from engine.state import State


def carry_on(stage: Stage) -> None:
    """At most one turn passes in a call, so a game that waits for nobody at all cannot run away."""
    state = stage.state
    caretakers.attend(stage)
    for _ in state.timetable.periods:
        if not _may_move(state) or is_waiting(state):
            return
        clock.end_period(stage, stage.now)


def set_pace(act: Act, *, timed: bool, umpired: bool) -> None:
    state = act.state
    calendar, timer = state.calendar, state.timer
    if timed != calendar.timed:
        act.record("Play is now timed." if timed else "Play now waits until everyone is ready.", EVERYONE)
    if umpired != calendar.umpired:
        act.record("The game now has an umpire." if umpired else "The game now has no umpire.", EVERYONE)
    restart = timed != calendar.timed and timer.running
    calendar.change(timed=timed, umpired=umpired)
    if restart:
        timer.paused_with = seconds_left(timer, act.now)
        clock.start(act)


def _may_move(state: State) -> bool:
    """An untimed game needs no starting, but it stays put once it has been paused."""
    calendar, timer = state.calendar, state.timer
    if calendar.finished or game_type_of(state.game).is_frozen(state):
        return False
    if calendar.timed:
        return timer.running and step_of(state).waits_for is not None
    return timer.running or not timer.started
