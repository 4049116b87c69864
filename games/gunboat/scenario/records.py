"""The rows of a scenario, as they were understood. Powers and areas are referred to by key."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.wording import Named
from mapboard.rules.kinds import ForceKind, Status, WorkKind
from teams.rules import Government, TeamPost


@dataclass(frozen=True)
class Constitution:
    """What players are told about a kind of government."""

    government: Government
    name: str
    decides: str


class Temperament(StrEnum):
    """How a caretaker plays a power that has no players."""

    CAUTIOUS = "cautious"
    STEADY = "steady"
    BOLD = "bold"


@dataclass(frozen=True)
class PowerRecord(Named):
    key: str
    name: str
    adjective: str
    government: Government
    colour: str
    flag: str
    cash: int
    temperament: Temperament = Temperament.STEADY
    plays: bool = True
    row: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Office:
    power: str
    post: TeamPost
    title: str
    character: str


@dataclass(frozen=True)
class Area(Named):
    """A land area. An independent one has no holder."""

    key: str
    name: str
    holder: str | None
    status: Status
    base: int
    maximum: int
    political: int
    defence: int
    note: str
    row: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Force:
    """`area` is a sea for ships."""

    power: str
    kind: ForceKind
    area: str
    count: int
    row: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Work:
    """Only shipyards come more than one to an area."""

    power: str
    kind: WorkKind
    area: str
    count: int


@dataclass(frozen=True)
class Involvement:
    """Its `investments` have already matured, so they pay in the first turn."""

    power: str
    area: str
    investments: int


@dataclass(frozen=True)
class Briefing:
    """With no `power` it is for every team, and with no `post` for the whole team. A `secret` is one player's."""

    power: str | None
    post: TeamPost | None
    text: str
    secret: str = ""
