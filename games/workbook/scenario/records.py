"""A workbook's rows, once read. Every key is in small letters, and a player's seat is TEAM-ROLE."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from games.workbook.formulas.glossary import Audience
from games.workbook.formulas.parsing import Formula, FormulaText

ALL, CONTROL, HALL, OWNER = "all", "control", "hall", "owner"
# Teams of this kind have a newspaper of their own.
PRESS = "press"
Figures = Mapping[str, Fraction | str]


class Look(StrEnum):
    CHART_ROOM = "chart room"
    PLAIN = "plain"
    CONSOLE = "console"


class SlideKind(StrEnum):
    """The hall's slides."""

    TRACKS = "tracks"
    CHARTS = "charts"
    FIGURES = "figures"
    MAP = "map"
    VOTES = "votes"
    NEWS = "news"
    PRESS = "press"


class Messages(StrEnum):
    OFF = "off"
    TEAMS = "teams"
    PLAYERS = "players"


@dataclass(frozen=True)
class Settings:
    """`logo` and `rules` name files. `map` names a file or a bundled map."""

    title: str = "Our megagame"
    turns: int | None = None
    turn_names: tuple[str, ...] = ()
    newspaper: str = ""
    look: Look = Look.PLAIN
    logo: str = ""
    map: str = ""
    rules: str = ""
    messages: Messages = Messages.OFF


@dataclass(frozen=True)
class Phase:
    """With no `turns` it is in every turn for which its key has no other row."""

    key: str
    name: str
    seconds: int
    turns: tuple[int, ...] = ()
    advice: str = ""
    board: str = ""


@dataclass(frozen=True)
class Team:
    """`flag` is the name of a picture file, or else a sign or a few letters."""

    key: str
    name: str
    kind: str = ""
    colour: str = ""
    flag: str = ""
    briefing: str = ""
    figures: Figures = field(default_factory=dict)


@dataclass(frozen=True)
class PlayerRole:
    """One player. A row for a kind of team gives one of these for each team."""

    key: str
    team: str
    title: str
    groups: tuple[str, ...] = ()
    briefing: str = ""
    secret_briefing: str = ""
    figures: Figures = field(default_factory=dict)

    @property
    def seat(self) -> str:
        return f"{self.team}-{self.key}"


@dataclass(frozen=True)
class Place:
    """`shape` is its key on the map, or empty for a point at `x` and `y`. `next_to` runs both ways."""

    key: str
    name: str
    kind: str = ""
    holder: str = ""
    next_to: tuple[str, ...] = ()
    x: Fraction | None = None
    y: Fraction | None = None
    shape: str = ""
    figures: Figures = field(default_factory=dict)

    @property
    def area(self) -> str:
        """Its key in the game's own drawing, where a point is a disc."""
        return self.shape or f"at-{self.key}"


@dataclass(frozen=True)
class Lot:
    """Copies that start in one hand and one place. `starts` are their own tracks'."""

    copies: int
    holder: str = ""
    at: str = ""
    starts: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Item:
    key: str
    name: str
    kind: str = ""
    endless: bool = False
    lots: tuple[Lot, ...] = ()
    deck: str = ""
    text: str = ""
    picture: str = ""
    seen_by: Audience = (OWNER,)
    tradable: bool = False
    figures: Figures = field(default_factory=dict)


class Asking(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    MEMBER = "member"


@dataclass(frozen=True)
class Ask:
    name: str
    kind: Asking
    least: Formula | None = None
    most: Formula | None = None
    choices: tuple[str, ...] = ()
    among: str = ""
    where: Formula | None = None


@dataclass(frozen=True)
class Cost:
    track: str
    amount: Formula


class Settled(StrEnum):
    NOW = "now"
    SEALED = "sealed"
    CONTROL = "control"


@dataclass(frozen=True)
class WorkbookAction:
    """With no `phases` it is open at any time."""

    key: str
    name: str
    who: Audience = (CONTROL,)
    phases: tuple[str, ...] = ()
    asks: tuple[Ask, ...] = ()
    needs: Formula | None = None
    refusal: FormulaText | None = None
    cost: tuple[Cost, ...] = ()
    limit: int | None = None
    succeeds: Formula | None = None
    settled: Settled = Settled.NOW
    text: FormulaText | None = None
    row: int = 0


class Trigger(StrEnum):
    START = "start of"
    END = "end of"
    INTO = "into"
    ACTION = "action"
    PASSES = "passes"
    FAILS = "fails"
    REACHES = "reaches"
    FALLS = "falls to"


@dataclass(frozen=True)
class When:
    """`key` is of the phase, action, vote or track. `figure` is the seconds into a phase, or the figure crossed."""

    event: Trigger
    key: str
    figure: int = 0


class Do(StrEnum):
    LET = "let"
    ADD = "add"
    SET = "set"
    GIVE = "give"
    TAKE = "take"
    DRAW = "draw"
    MOVE = "move"
    REVEAL = "reveal"
    TELL = "tell"
    ALARM = "alarm"
    NEWS = "news"
    ASK = "ask"
    END = "end"


@dataclass(frozen=True)
class RuleStep:
    """A row of `rules`. Its `what` is in `name` (of a let or a deck), `headline` or `what`, according to `do`.

    `otherwise` is what a let's name holds if the guard stops it and no earlier row has set it.
    """

    row: int
    do: Do
    guard: Formula | None = None
    name: str = ""
    what: Formula | None = None
    headline: FormulaText | None = None
    value: Formula | None = None
    to: Audience = ()
    text: FormulaText | None = None
    otherwise: Formula | None = None


@dataclass(frozen=True)
class Block:
    row: int
    when: When
    for_each: str = ""
    steps: tuple[RuleStep, ...] = ()


@dataclass(frozen=True)
class Vote:
    """With no `passes`, over half is needed."""

    key: str
    name: str
    voters: Audience = (ALL,)
    weight: Formula | None = None
    passes: Fraction | None = None
    secret: bool = False
    veto: Audience = ()
    chair: Audience = ()
