"""Finding a scenario, and reading its tables in the order in which they depend on each other."""

from dataclasses import replace
from pathlib import Path

from engine.tables.book import Book
from engine.tables.injects import INJECTS, read_injects, teams_in
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import Row
from engine.tables.shelf import SETTINGS, Shelf, read_periods
from engine.tables.sources import Source
from features.press.scenario import OUTLETS, read_outlets
from games.gunboat.rulebook.settings import Rulebook
from games.gunboat.scenario import diplomacy, engineering, politics
from games.gunboat.scenario.absences import among_those_who_play
from games.gunboat.scenario.areas import AREAS, place_names, read_areas
from games.gunboat.scenario.briefings import BRIEFINGS, read_briefings
from games.gunboat.scenario.contents import Scenario
from games.gunboat.scenario.pieces import (
    FORCES,
    INVOLVEMENTS,
    WORKS,
    KnownGround,
    read_forces,
    read_involvements,
    read_works,
)
from games.gunboat.scenario.powers import (
    GOVERNMENTS,
    OFFICES,
    POWERS,
    power_names,
    read_governments,
    read_offices,
    read_powers,
)
from games.gunboat.scenario.settings import PRICES, read_prices, read_settings_and_map
from games.gunboat.scenario.steps import PERIODS, STEPS
from mapboard.rules import own_maps
from mapboard.rules.maps import bundled_maps, read_map
from mapboard.rules.own_maps import OwnMap
from mapboard.rules.topology import WorldMap

SCENARIOS = Path(__file__).parent.parent / "scenarios"
SHELF = Shelf(SCENARIOS, "gunboat-1876")
TABLES = (
    SETTINGS,
    STEPS,
    PRICES,
    GOVERNMENTS,
    POWERS,
    OFFICES,
    AREAS,
    FORCES,
    *WORKS.values(),
    INVOLVEMENTS,
    *engineering.TABLES,
    *diplomacy.TABLES,
    *politics.TABLES,
    BRIEFINGS,
    OUTLETS,
    INJECTS,
    *own_maps.TABLES,
)


def read_scenario(name_or_path: str) -> Scenario:
    """Read a bundled scenario, a folder, a zip or a workbook, or raise a `ScenarioError` that lists every problem."""
    return read_tables(SHELF.open(name_or_path))


def read_tables(source: Source) -> Scenario:
    book = Book(source, TABLES, currency="£")
    settings, map_row = read_settings_and_map(book)
    prices, steps = read_prices(book), read_periods(book, PERIODS, STEPS)
    governments, powers = read_governments(book), read_powers(book)
    drawn = _map(book, settings.map, map_row)
    if not (powers and drawn and _is_their_map(book, drawn.world, settings.map, map_row)):
        # Nearly every other row names a power and a place, and would only repeat the complaint.
        raise book.failure()
    world = drawn.world
    rulebook = Rulebook(replace(settings, map=world.name), prices)
    names = power_names(powers)
    board = KnownGround(world, place_names(world), names, read_areas(book, world, names))
    scenario = Scenario(
        rulebook=rulebook,
        map=world,
        steps=steps,
        governments=governments,
        powers=powers,
        offices=(offices := read_offices(book, names)),
        areas=tuple(board.areas.values()),
        forces=tuple(read_forces(book, board)),
        works=tuple(read_works(book, board)),
        involvements=tuple(read_involvements(book, board, rulebook.settings.max_involvements)),
        engineering=engineering.read_engineering(book, board),
        diplomacy=diplomacy.read_diplomacy(book, board),
        politics=politics.read_politics(book, board, offices, rulebook.settings.first_year),
        briefings=read_briefings(book, names),
        outlets=read_outlets(book, teams=[power.name for power in powers]),
        injects=read_injects(book, steps, teams_in(names)),
        drawing=drawn.files,
        source=source,
    )
    book.raise_problems()
    return among_those_who_play(replace(scenario, map=_with_canals(world, scenario.engineering.dug)))


def _map(book: Book, name: str, row: Row | None) -> OwnMap | None:
    if row and not row.sound():
        return None
    if row and name not in bundled_maps():
        try:
            return own_maps.read_own_map(book, name)
        except Unreadable as error:
            row.complain("value", error)
            return None
    if filled := [table.name for table in own_maps.TABLES if book.rows(table)]:
        fault = f"The map is {name}, but there are rows in {' and '.join(filled)}, for a map of your own."
        _name_the_map(book, fault, name, row)
        return None
    return OwnMap(read_map(name))


def _is_their_map(book: Book, world: WorldMap, name: str, row: Row | None) -> bool:
    """Tables that were written for another map would be wrong in every row."""
    places, areas = place_names(world), [each["area"] for each in book.peek(AREAS)]
    strangers = [area for area in areas if area and not places.knows(area)]
    if len(strangers) <= max(2, len(areas) / 2):
        return True
    count = f"{len(strangers)} of the {len(areas)} areas"
    _name_the_map(book, f"The map is {name}, but {count} are not on it, such as {shortened(strangers[0])}.", name, row)
    return False


def _name_the_map(book: Book, fault: str, name: str, row: Row | None) -> None:
    others = [each for each in own_maps.map_files(book.source.enclosures) if each != name]
    if name not in bundled_maps():
        advice = "The blank workbook on the Scenarios page lists a map's own areas."
    elif others:
        advice = f"If yours is {shortened(' or '.join(others))}, write that as the map setting."
    else:
        advice = "Name the right one in the map setting, and bring its file with the tables."
    book.complain(SETTINGS, f"{fault} {advice}", row.position if row else None, "value" if row else "")


def _with_canals(world: WorldMap, dug: tuple[str, ...]) -> WorldMap:
    opened = {key: replace(world.passages[key], open=True) for key in dug}
    return replace(world, passages={**world.passages, **opened}) if opened else world
