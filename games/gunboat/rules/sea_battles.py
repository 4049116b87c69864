"""War at sea (rulebook section 11). Points decide who is outnumbered; losses are counted in surface units."""

from engine.rules.dice import D6, Modifier, Opposed, Roller, itemise
from games.gunboat.rules.strength import SURFACE_SHIPS, Battle, Forces, battle, count_of, outnumbered
from mapboard.rules.kinds import ForceKind

POINTS = {ForceKind.CRUISER: 1, ForceKind.WARSHIP: 5, ForceKind.DREADNOUGHT: 9}


def naval_points(forces: Forces) -> int:
    return sum(points * count_of(forces, kind) for kind, points in POINTS.items())


def sea_battle_test(a: Forces, b: Forces) -> Opposed:
    return Opposed(D6, _factors(a, b), _factors(b, a))


def fight_sea_battle(a: Forces, b: Forces, roller: Roller) -> Battle:
    return battle(sea_battle_test(a, b).roll(roller), count_of(a, *SURFACE_SHIPS), count_of(b, *SURFACE_SHIPS))


def _factors(own: Forces, enemy: Forces) -> tuple[Modifier, ...]:
    return itemise(
        outnumbered(naval_points(own), naval_points(enemy)),
        Modifier("Enemy submarines", -1 if count_of(enemy, ForceKind.SUBMARINE) else 0),
    )
