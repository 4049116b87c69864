"""Provoking a war, fighting it, and the ways that the game ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from engine.rules.dice import D6, Modifier, Roller, Side, Threshold

MOST_FORCE = 50
MOST_TENSION = 30
BRINK = 25
FORCE_PER_DIE = 10


class Plan(StrEnum):
    ATTACK_ATTRITION = "attack_attrition"
    ATTACK_MANEUVER = "attack_maneuver"
    DEFEND_ATTRITION = "defend_attrition"
    DEFEND_MANEUVER = "defend_maneuver"

    @property
    def label(self) -> str:
        return self.replace("_", " by ").replace("maneuver", "manoeuvre").capitalize()


class Ending(StrEnum):
    CATASTROPHE = "catastrophe"
    DISARMED = "disarmed"
    RECONCILED = "reconciled"
    A_CONQUERS = "a_conquers"
    B_CONQUERS = "b_conquers"
    RUIN = "ruin"
    STALEMATE = "stalemate"


# By the aggressor's plan and then the defender's: what is added to the damage that each of them deals.
CombatTable = Mapping[tuple[Plan, Plan], tuple[int, int]]
_PRINTED = (
    *((3, 3), (2, 1), (1, 1), (2, -2)),
    *((1, 1), (1, 1), (1, 0), (0, 0)),
    *((2, 2), (0, 1), (1, 1), (0, -2)),
    *((-2, -2), (0, 0), (-1, 0), (-3, -3)),
)
COMBAT: CombatTable = dict(zip(product(Plan, Plan), _PRINTED, strict=True))


@dataclass(frozen=True)
class Army:
    force: int
    plan: Plan
    roller: Roller


def provocation_test(tension: int) -> Threshold:
    """Below the brink not even a 6 is enough."""
    return Threshold(D6, MOST_TENSION + 1, (Modifier("Tension", tension),))


def dice_for(force: int) -> int:
    return max(1, force // FORCE_PER_DIE) if force else 0


def damage_dealt(aggressor: Army, defender: Army, table: CombatTable = COMBAT) -> tuple[int, int]:
    """Both strike at once. The aggressor's dice are rolled first."""
    first, second = (
        max(0, sum(army.roller(D6) for _ in range(dice_for(army.force))) + bonus) if army.force else 0
        for army, bonus in zip((aggressor, defender), table[aggressor.plan, defender.plan], strict=True)
    )
    return first, second


def ending_in_peace(force: Mapping[Side, int], tension: Mapping[Side, int]) -> Ending | None:
    if max(force.values()) > MOST_FORCE:
        return Ending.CATASTROPHE
    if not any(force.values()):
        return Ending.DISARMED
    return None if any(tension.values()) else Ending.RECONCILED


def ending_in_war(force: Mapping[Side, int]) -> Ending | None:
    if force[Side.A]:
        return None if force[Side.B] else Ending.A_CONQUERS
    return Ending.B_CONQUERS if force[Side.B] else Ending.RUIN
