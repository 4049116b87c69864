"""What a game tells the debrief about itself. Only `figures` is needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.core.audience import Viewer
from engine.core.feature import Context, Panel
from engine.models import Team
from engine.store.state import State
from engine.web.charts import Series
from engine.web.spreadsheets import Ledger


@dataclass(frozen=True)
class Figure:
    """One chart, with a value for each turn from 0. A line that has a team's name is that team's.

    The scale runs to `top` at least. `limits` are levels to rule across, with their names.
    """

    key: str
    title: str
    lines: Sequence[Series]
    top: int = 5
    limits: Mapping[int, str] = field(default_factory=dict)
    # For Control's button, where the key will not do.
    name: str = ""


@dataclass(frozen=True)
class Secret:
    """Secrets of one `kind` are listed together, under that heading. `teams` are the codes of those who kept it."""

    key: str
    kind: str
    headline: str
    text: str
    teams: list[str]


@dataclass(frozen=True)
class Frame:
    """The map as a turn left it, or with turn 0 as the game began. `picture` is for the game's own templates."""

    turn: int
    picture: object
    changes: Sequence[tuple[Team, str]] = ()


@dataclass(frozen=True)
class TimeLapse:
    """For a game with a map: with no `turns` it is left out. Both templates have `context`.

    `template` draws all the `frames`, each inside an element with its `data-turn`. `wall` draws one `frame`.
    """

    turns: Callable[[State], Sequence[int]]
    frames: Callable[[State], Sequence[Frame]]
    context: Callable[[State], Context]
    template: str
    wall: str


@dataclass(frozen=True)
class TeamFile:
    """What is told of each team beside its figures. Both templates have `context` as `file`, whose `note` is shown."""

    heading: str = "Team by team"
    context: Callable[[State, Team], Context] = lambda state, team: {}
    template: str = ""
    wall: str = ""


@dataclass(frozen=True)
class DebriefSection:
    """A section that another feature supplies. `context` is given the hall's viewer, and whether it is for the file."""

    template: str
    context: Callable[[Viewer, bool], Context]
    stylesheet: str


@dataclass(frozen=True, kw_only=True)
class Story:
    # Only what the viewer may know. The hall display and the take-home page are given the hall's.
    figures: Callable[[Viewer], Sequence[Figure]]
    secrets: Callable[[State], Iterable[Secret]] = lambda state: ()
    time_lapse: TimeLapse | None = None
    team_file: TeamFile = TeamFile()
    # Live panels that stand beside the charts, and are in the take-home page too.
    panels: tuple[Panel, ...] = ()
    # Sections that only the take-home page has.
    appendices: tuple[Panel, ...] = ()
    # Spreadsheets for Control, by name.
    ledgers: Mapping[str, Ledger] = field(default_factory=dict)
    # Every seat has the tab from the start, and the hall a slide. Otherwise teams see nothing until play is frozen.
    open_in_play: bool = False
    # What its own templates need. They are copied into the take-home page, so they may not `@import`.
    styles: tuple[str, ...] = ()

    # The game's own words. `team_is` also names a team's view in `debrief.show`, as in "team:red".
    team_is: str = "team"
    charts_are: str = "The fortunes of the teams"
    secrets_are: str = "the game's secrets"
    take_home_is: str = "One file with the charts, the newspaper and the secrets that you have revealed."
    ledgers_are: str = "The ledgers"
