"""The expeditions of two powers meet in the colonies (rulebook section 11)."""

from dataclasses import dataclass

from engine.rules.dice import D6, Modifier, Opposed, Roller, itemise
from games.gunboat.rulebook.strength import LAND_UNITS, SURFACE_SHIPS, Battle, Forces, battle, count_of, per_unit
from mapboard.rules.kinds import ForceKind


@dataclass(frozen=True)
class Column:
    """One side. It is `cut_off` when it has no route to an area of its own."""

    forces: Forces
    own_area: bool = False
    cut_off: bool = False
    effects: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class ColonialClash:
    a: Column
    b: Column
    coastal: bool = False


def clash_test(clash: ColonialClash) -> Opposed:
    return Opposed(D6, clash_factors(clash.a, clash.coastal), clash_factors(clash.b, clash.coastal))


def fight_clash(clash: ColonialClash, roller: Roller) -> Battle:
    contest = clash_test(clash).roll(roller)
    return battle(contest, engaged(clash.a, clash.coastal), engaged(clash.b, clash.coastal))


def clash_factors(column: Column, coastal: bool) -> tuple[Modifier, ...]:
    return itemise(
        Modifier("Expeditionary Forces after the first", max(0, count_of(column.forces, ForceKind.EXPEDITION) - 1)),
        per_unit(column.forces, ForceKind.ARMY, 3),
        *(per_unit(column.forces, kind, 1 if coastal else 0) for kind in SURFACE_SHIPS),
        Modifier("In an area under its control", 1 if column.own_area else 0),
        Modifier("Cut off from friendly areas", -1 if column.cut_off else 0),
        *column.effects,
    )


def engaged(column: Column, coastal: bool) -> int:
    """Battle fleets lend their guns from offshore, so they neither count as strength nor are lost."""
    cruisers = count_of(column.forces, ForceKind.CRUISER) if coastal else 0
    return count_of(column.forces, *LAND_UNITS) + cruisers
