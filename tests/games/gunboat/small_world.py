"""Four powers and thirteen areas: small enough to follow every pound by hand."""

from dataclasses import fields, replace
from functools import cache

from games.gunboat.scenario.records import Area, Force, Involvement, Work
from mapboard.rules.kinds import ForceKind, Status, WorkKind
from mapboard.rules.topology import Border, Place, PlaceKind, WorldMap
from tests.table import scenario_1876

POWERS = ("britain", "france", "portugal", "japan")
# Holder, status, base, maximum, political, defence.
LANDS = {
    "england": ("britain", "home", 20, 26, 9, 9),
    "north_france": ("france", "home", 12, 16, 9, 9),
    "south_france": ("france", "home", 8, 11, 9, 9),
    "portugal": ("portugal", "home", 7, 9, 9, 9),
    "japan": ("japan", "home", 9, 15, 9, 9),
    "congo": (None, "independent", 1, 4, 4, 3),
    "egypt": (None, "independent", 3, 8, 6, 5),
    "india": ("britain", "possession", 8, 12, 4, 5),
    "cape": ("britain", "possession", 2, 6, 4, 3),
    "senegal": ("france", "possession", 2, 4, 4, 3),
    "indochina": ("france", "protectorate", 3, 6, 5, 4),
    "angola": ("portugal", "possession", 2, 5, 3, 3),
    "mozambique": ("portugal", "possession", 2, 4, 4, 4),
    "korea": (None, "independent", 2, 6, 6, 6),
}
SEAS = {
    "approaches": "england north_france portugal mediterranean atlantic",
    "mediterranean": "south_france egypt",
    "atlantic": "senegal congo angola cape_seas",
    "cape_seas": "cape mozambique indian_ocean",
    "indian_ocean": "india china_sea",
    "china_sea": "indochina japan korea",
}
LAND_BORDERS = [("north_france", "south_france"), ("angola", "congo")]
FORCES = [
    ("britain", "army", "england", 1),
    ("britain", "expedition", "india", 1),
    ("britain", "expedition", "cape", 1),
    ("britain", "warship", "approaches", 3),
    ("britain", "cruiser", "approaches", 3),
    ("france", "army", "north_france", 2),
    ("france", "expedition", "north_france", 2),
    ("france", "warship", "approaches", 1),
    ("france", "cruiser", "approaches", 1),
    ("portugal", "army", "portugal", 1),
    ("portugal", "expedition", "angola", 1),
    ("portugal", "cruiser", "approaches", 1),
    ("japan", "army", "japan", 1),
    ("japan", "cruiser", "china_sea", 1),
]
WORKS = [
    ("britain", "shipyard", "england", 2),
    ("britain", "coaling_station", "cape", 1),
    ("france", "shipyard", "north_france", 1),
    ("japan", "shipyard", "japan", 1),
]


@cache
def small_world(**settings):
    whole = scenario_1876()
    places = {
        key: Place(key, _name(key), PlaceKind.LAND if key in LANDS else PlaceKind.SEA, "") for key in LANDS | SEAS
    }
    pairs = [*LAND_BORDERS, *((sea, other) for sea, others in SEAS.items() for other in others.split())]
    settings = replace(whole.rulebook.settings, **{"teams_per_turn": 0, "events_per_turn": 0, **settings})
    return replace(
        whole,
        rulebook=replace(whole.rulebook, settings=settings),
        map=WorldMap(whole.map.name, places, tuple(Border(*pair) for pair in pairs), {}),
        powers=tuple(power for key in POWERS for power in whole.powers if power.key == key),
        offices=tuple(office for office in whole.offices if office.power in POWERS),
        areas=tuple(Area(key, _name(key), row[0], Status(row[1]), *row[2:], "") for key, row in LANDS.items()),
        forces=tuple(Force(power, ForceKind(kind), area, count) for power, kind, area, count in FORCES),
        works=tuple(Work(power, WorkKind(kind), area, count) for power, kind, area, count in WORKS),
        involvements=(Involvement("portugal", "congo", 0), Involvement("britain", "egypt", 0)),
        **without_history(whole),
    )


def without_history(scenario):
    """No canal sites, treaties, deaths or events, which would name places and powers that are not there."""
    return {part: _emptied(getattr(scenario, part)) for part in ("engineering", "diplomacy", "politics")}


def _emptied(tables):
    return replace(tables, **{field.name: type(getattr(tables, field.name))() for field in fields(tables)})


def _name(key):
    return key.replace("_", " ").title()
