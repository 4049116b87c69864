"""Working out your income (rulebook section 4): six lines, and their total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from games.gunboat.rulebook.prices import RULEBOOK_PRICES, Prices
from mapboard.rules.kinds import ForceKind, Status, WorkKind


class Heading(StrEnum):
    AREAS = "areas"
    INVESTMENTS = "investments"
    COLONIES = "colonies"
    ARMY = "army"
    NAVY = "navy"
    WORKS = "works"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def is_cost(self) -> bool:
        return self not in (Heading.AREAS, Heading.INVESTMENTS)


_LABELS = {
    Heading.AREAS: "Home areas, Protectorates and Possessions",
    Heading.INVESTMENTS: "Investments abroad",
    Heading.COLONIES: "Upkeep of Protectorates and Possessions",
    Heading.ARMY: "Upkeep of the army",
    Heading.NAVY: "Upkeep of the navy",
    Heading.WORKS: "Upkeep of shipyards and coaling stations",
}


@dataclass(frozen=True)
class Item:
    name: str
    amount: int


@dataclass(frozen=True)
class Holding:
    """An area under the power's control, at its current economic value."""

    name: str
    status: Status
    value: int
    in_revolt: bool = False


@dataclass(frozen=True)
class Assets:
    """All that a power earns from or pays for. Works are counted by the name of their area."""

    holdings: Sequence[Holding] = ()
    investments: Sequence[Item] = ()
    forces: Mapping[ForceKind, int] = field(default_factory=dict)
    shipyards: Mapping[str, int] = field(default_factory=dict)
    coaling_stations: Mapping[str, int] = field(default_factory=dict)
    effects: Sequence[Item] = ()


@dataclass(frozen=True)
class ProformaLine:
    """Costs are negative, in the items and in the amount."""

    heading: Heading
    items: tuple[Item, ...]

    @property
    def amount(self) -> int:
        return sum(item.amount for item in self.items)


@dataclass(frozen=True)
class Statement:
    lines: tuple[ProformaLine, ...]

    @property
    def gross(self) -> int:
        return sum(line.amount for line in self.lines if not line.heading.is_cost)

    @property
    def upkeep(self) -> int:
        """As a positive figure."""
        return self.gross - self.net

    @property
    def net(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def bribe(self) -> int:
        """Section 14: a point of Domestic Support costs a tenth of the gross, rounded up, and is never free."""
        return max(1, (self.gross + 9) // 10)


def income_statement(assets: Assets, prices: Prices = RULEBOOK_PRICES) -> Statement:
    colonies = [holding for holding in assets.holdings if holding.status.is_colony]
    yards = _works_upkeep(WorkKind.SHIPYARD, assets.shipyards, prices)
    stations = _works_upkeep(WorkKind.COALING_STATION, assets.coaling_stations, prices)
    return Statement(
        (
            ProformaLine(Heading.AREAS, (*map(_revenue, assets.holdings), *assets.effects)),
            ProformaLine(Heading.INVESTMENTS, tuple(assets.investments)),
            ProformaLine(
                Heading.COLONIES, tuple(Item(each.name, -prices.colony(each.status).upkeep) for each in colonies)
            ),
            ProformaLine(Heading.ARMY, _forces_upkeep(assets.forces, prices, ships=False)),
            ProformaLine(Heading.NAVY, _forces_upkeep(assets.forces, prices, ships=True)),
            ProformaLine(Heading.WORKS, yards + stations),
        )
    )


def _revenue(holding: Holding) -> Item:
    """Section 6: an area in revolt yields nothing, though it must still be maintained."""
    return Item(f"{holding.name} (in revolt)", 0) if holding.in_revolt else Item(holding.name, holding.value)


def _forces_upkeep(forces: Mapping[ForceKind, int], prices: Prices, *, ships: bool) -> tuple[Item, ...]:
    return tuple(
        Item(kind.counted(forces[kind]), -forces[kind] * prices.force(kind).upkeep)
        for kind in ForceKind
        if kind.is_ship == ships and forces.get(kind)
    )


def _works_upkeep(kind: WorkKind, by_area: Mapping[str, int], prices: Prices) -> tuple[Item, ...]:
    def named(area: str, count: int) -> str:
        return f"{kind.label} in {area}" if count == 1 else f"{count} {kind.label.lower()}s in {area}"

    upkeep = prices.work(kind).upkeep
    return tuple(Item(named(area, count), -count * upkeep) for area, count in by_area.items() if count)
