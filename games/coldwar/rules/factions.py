"""Two countries, each with its hawks and its doves."""

from enum import StrEnum

from engine.rules.dice import Side


class Faction(StrEnum):
    HAWK_A = "hawk_a"
    DOVE_A = "dove_a"
    HAWK_B = "hawk_b"
    DOVE_B = "dove_b"

    @property
    def side(self) -> Side:
        return Side(self[-1])

    @property
    def is_hawk(self) -> bool:
        return self.startswith("hawk")


def factions_of(side: Side) -> tuple[Faction, Faction]:
    """The hawks, then the doves."""
    return Faction(f"hawk_{side}"), Faction(f"dove_{side}")


def speaking_order(turn: int) -> list[Faction]:
    """The lead moves on by one each turn."""
    factions, lead = list(Faction), (turn - 1) % len(Faction)
    return factions[lead:] + factions[:lead]
