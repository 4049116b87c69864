"""Units and orders. They are named tuples because a phase makes dozens, and a caretaker thousands."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    ARMY = "A"
    FLEET = "F"
    WING = "W"
    MISSILE = "M"

    @property
    def label(self) -> str:
        return self.name.lower()


class Verb(StrEnum):
    HOLD = "hold"
    MOVE = "move"
    SUPPORT = "support"
    CONVOY = "convoy"
    BOMB = "bomb"
    LAUNCH = "launch"
    BUILD = "build"
    DISBAND = "disband"
    WAIVE = "waive"


class Phase(StrEnum):
    MOVEMENT = "movement"
    RETREAT = "retreat"
    ADJUSTMENT = "adjustment"


ARMY, FLEET, WING, MISSILE = Kind
HOLD, MOVE, SUPPORT, CONVOY, BOMB, LAUNCH, BUILD, DISBAND, WAIVE = Verb
COASTS = {"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}


def spot(province: str, coast: str) -> str:
    return f"{province}/{coast}" if coast else province


class Unit(NamedTuple):
    power: str
    kind: Kind
    at: str
    coast: str = ""

    @property
    def spot(self) -> str:
        return spot(self.at, self.coast)

    def __str__(self) -> str:
        return f"{self.kind} {self.spot}"


class Order(NamedTuple):
    """`to` is where a move goes, whether made, supported or convoyed, or a launch's target. `coast` belongs to it, or
    to a build. `other` is where the supported or convoyed unit stands."""

    verb: Verb
    kind: Kind = ARMY
    at: str = ""
    to: str = ""
    coast: str = ""
    other: str = ""
    other_kind: Kind = ARMY
    via_convoy: bool = False

    def __str__(self) -> str:
        unit, there = f"{self.kind} {self.at}", spot(self.to, self.coast)
        aided = f"{self.other_kind} {self.other}" + (f" - {there}" if self.to else "")
        return {
            HOLD: f"{unit} H",
            MOVE: f"{unit} - {there}" + (" via convoy" if self.via_convoy else ""),
            SUPPORT: f"{unit} S {aided}",
            CONVOY: f"{unit} C {aided}",
            BOMB: f"{unit} B",
            LAUNCH: f"{unit} L {self.to}",
            BUILD: f"Build {self.kind} {spot(self.at, self.coast)}",
            DISBAND: f"Disband {unit}",
            WAIVE: "Waive",
        }[self.verb]
