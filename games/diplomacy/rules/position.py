"""Where everything stands between two phases, and what is reported of a phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.pieces import FLEET, Order, Unit

Orders = Mapping[str, Sequence[Order]]
"""Each power's orders, as listed."""


class Dislodged(NamedTuple):
    unit: Unit
    retreats: tuple[str, ...]


@dataclass(frozen=True)
class Position:
    """`owners` holds all friendly territory, centres or not. `destroyed` holds the centres that are gone."""

    board: Board
    units: Mapping[str, Unit]
    owners: Mapping[str, str] = field(default_factory=dict)
    destroyed: frozenset[str] = frozenset()
    dislodged: Mapping[str, Dislodged] = field(default_factory=dict)

    @cached_property
    def fleets_at_sea(self) -> frozenset[str]:
        units = self.units
        return frozenset([sea for sea in self.board.seas.intersection(units) if units[sea].kind is FLEET])

    @property
    def centres(self) -> frozenset[str]:
        return self.board.centres - self.destroyed

    def centres_of(self, power: str) -> list[str]:
        return sorted(centre for centre in self.centres if self.owners.get(centre) == power)

    def units_of(self, power: str) -> list[Unit]:
        return [self.units[at] for at in sorted(self.units) if self.units[at].power == power]

    def dislodged_of(self, power: str) -> list[Dislodged]:
        return [self.dislodged[at] for at in sorted(self.dislodged) if self.dislodged[at].unit.power == power]

    def is_alive(self, power: str) -> bool:
        return bool(self.centres_of(power) or self.units_of(power) or self.dislodged_of(power))


def opening(board: Board) -> Position:
    units = {unit.at: unit for power in board.powers.values() for unit in power.units}
    owners = {territory: key for key, power in board.powers.items() for territory in power.territory}
    return Position(board, units, owners | {at: unit.power for at, unit in units.items() if at in board.seas})


class OrderOutcome(StrEnum):
    DONE = "done"
    FAILED = "failed"
    VOID = "void"
    """It was impossible, was replaced, or matched nothing."""


class Report(NamedTuple):
    """What came of one order, or of a unit that was given none. `lost` if the unit was dislodged or destroyed."""

    power: str
    order: Order
    outcome: OrderOutcome
    why: str
    ordered: bool = True
    lost: bool = False


@dataclass(frozen=True)
class Result:
    position: Position
    reports: Sequence[Report]
