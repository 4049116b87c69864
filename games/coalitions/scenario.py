"""A coalitions scenario: its settings, where the powers start, and the chart of alliance numbers."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path

from engine.tables.book import Book
from engine.tables.countries import Countries
from engine.tables.headers import Table
from engine.tables.injects import INJECTS, PlannedInject, read_injects, teams_in
from engine.tables.names import Vocabulary
from engine.tables.shelf import SETTINGS, STEPS, Shelf, read_periods, read_settings
from engine.tables.sources import Source
from engine.timetable import Period
from games.coalitions.rules.alliances import CHART, FIRST_YEAR, LAST_YEAR
from games.coalitions.rules.powers import COURTED, JANUARY_1805, Allegiance, Nation, Player, may_stand

SHELF = Shelf(Path(__file__).parent / "scenarios", "coalitions-1805")
POWERS = Table("powers", ("power", "status"), required=False)
ALLIANCES = Table("alliances", ("year", *map(str, COURTED)), required=False)
TABLES = (SETTINGS, STEPS, POWERS, ALLIANCES, INJECTS)
PERIODS = (
    Period(
        1,
        "conquest",
        "Conquest",
        60,
        advice="A power at war that has lost its capital may be conquered.",
    ),
    Period(2, "british", "Britain's roll", 60, advice="Britain may court one neutral."),
    Period(3, "french", "France's options", 60, advice="Each conquest lets France court one neutral."),
    Period(4, "campaign", "The campaign", 1800, advice="Play the month, and enter what has changed on the board."),
)


@dataclass(frozen=True)
class Settings:
    title: str = "The wars of Napoleon"
    first_year: int = field(default=FIRST_YEAR, metadata={"least": FIRST_YEAR, "most": LAST_YEAR})
    last_year: int = field(default=LAST_YEAR, metadata={"least": FIRST_YEAR, "most": 1880})
    literal_modifiers: bool = False
    british_in_spain: int = field(default=-1, metadata={"least": -6, "most": 6})
    timed: bool = False
    umpire: bool = False


SETTING_LABELS = {
    "first_year": "Year in which play begins",
    "last_year": "Year in which play ends",
    "literal_modifiers": "Alliance modifiers are read literally",
    "british_in_spain": "Modifier for British troops in Spain",
}


@dataclass(frozen=True)
class Scenario:
    settings: Settings
    periods: tuple[Period, ...]
    powers: dict[Nation, Allegiance]
    chart: dict[int, dict[Nation, int]]
    injects: tuple[PlannedInject, ...] = ()


def read_scenario(name_or_path: str) -> Scenario:
    return read_tables(SHELF.open(name_or_path))


def read_tables(source: Source) -> Scenario:
    book = Book(source, TABLES)
    settings = read_settings(book, Settings)
    if settings.last_year < settings.first_year:
        book.complain(SETTINGS, f"The last year is before the first, {settings.first_year}.")
    periods, teams = read_periods(book, PERIODS), Vocabulary("a player", {each.value: f"The {each}" for each in Player})
    scenario = Scenario(settings, periods, _powers(book), _chart(book), read_injects(book, periods, teams_in(teams)))
    book.raise_problems()
    return scenario


def _powers(book: Book) -> dict[Nation, Allegiance]:
    ladder = dict(JANUARY_1805)
    powers = Countries("a power", {power: power.label for power in Nation})
    statuses = Vocabulary("a status", {status: status.label for status in Allegiance})
    seen: dict[Hashable, int] = {}
    for row in book.rows(POWERS) or []:
        power, status = row.one_of("power", powers), row.one_of("status", statuses)
        if power and status and row.is_first("power", power, seen):
            ladder[power] = status
            if not may_stand(power, status):
                row.complain("status", f"{power.label} is either at war on its own side, or unaligned.")
    return ladder


def _chart(book: Book) -> dict[int, dict[Nation, int]]:
    chart = {year: dict(numbers) for year, numbers in CHART.items()}
    seen: dict[Hashable, int] = {}
    for row in book.rows(ALLIANCES) or []:
        year = row.number("year", least=FIRST_YEAR, most=LAST_YEAR)
        numbers = {power: row.number(power, least=1, most=12) for power in COURTED if row[power] != "*"}
        if row.sound("year") and row.is_first("year", year, seen):
            chart[year] = numbers
    return chart
