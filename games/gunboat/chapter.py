"""A part of the rulebook that brings its own actions, screens and scenario tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engine.acts import Act
from engine.audience import Viewer
from engine.desk import CaseSource, MatterKind
from engine.gametype import Action, Answer, ChoiceKind, Invariant, OrderKind, Page, Panel, RollKind, Step
from games.gunboat.scenario import Scenario


@dataclass(frozen=True)
class Chapter:
    actions: tuple[Action, ...] = ()
    orders: tuple[OrderKind, ...] = ()
    choices: tuple[ChoiceKind, ...] = ()
    rolls: tuple[RollKind, ...] = ()
    panels: tuple[Panel, ...] = ()
    pages: tuple[Page, ...] = ()
    cases: tuple[CaseSource, ...] = ()
    matters: tuple[MatterKind, ...] = ()
    invariants: tuple[Invariant, ...] = ()
    steps: Mapping[str, Step] = field(default_factory=dict)
    describe: tuple[Callable[[Viewer], Answer], ...] = ()
    lay_out: tuple[Callable[[Act, Scenario], None], ...] = ()
