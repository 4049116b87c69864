"""Finding a scenario, and reading its tables in the order in which they depend on each other."""

from contextlib import suppress
from pathlib import Path

from engine.tables.book import Book
from engine.tables.names import Vocabulary
from engine.tables.problems import Problem, ScenarioError, shortened
from engine.tables.sources import Source, open_folder
from games.gunboat.scenario import diplomacy, engineering, politics
from games.gunboat.scenario.areas import AREAS, place_names, read_areas
from games.gunboat.scenario.pieces import FORCES, INVOLVEMENTS, WORKS, Board, read_forces, read_involvements, read_works
from games.gunboat.scenario.powers import GOVERNMENTS, OFFICES, POWERS, read_governments, read_offices, read_powers
from games.gunboat.scenario.records import Scenario
from games.gunboat.scenario.rulebook import Rulebook
from games.gunboat.scenario.settings import PRICES, SETTINGS, read_prices, read_settings
from games.gunboat.scenario.steps import STEPS, read_steps
from mapboard.rules.maps import read_map

SCENARIOS = Path(__file__).parent.parent / "scenarios"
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
)


def bundled_scenarios() -> list[str]:
    return sorted(path.parent.name for path in SCENARIOS.glob("*/settings.csv"))


def read_scenario(name_or_path: str) -> Scenario:
    """Read a bundled scenario or a folder of CSV files, or raise a `ScenarioError` that lists every problem."""
    return read_tables(open_folder(_folder(name_or_path)))


def read_tables(source: Source) -> Scenario:
    book = Book(source, TABLES)
    rulebook = Rulebook(read_settings(book), read_prices(book))
    steps, governments, powers = read_steps(book), read_governments(book), read_powers(book)
    if not powers:
        # Nearly every other row names a power, and would only repeat the complaint.
        book.raise_problems()
    world = read_map(rulebook.settings.map)
    power_names = Vocabulary("a power", {power.key: power.name for power in powers})
    board = Board(world, place_names(world), power_names, read_areas(book, world, power_names))
    scenario = Scenario(
        rulebook=rulebook,
        map=world,
        steps=steps,
        governments=governments,
        powers=powers,
        offices=(offices := read_offices(book, power_names)),
        areas=tuple(board.areas.values()),
        forces=tuple(read_forces(book, board)),
        works=tuple(read_works(book, board)),
        involvements=tuple(read_involvements(book, board, rulebook.settings.max_involvements)),
        engineering=engineering.read_engineering(book, board),
        diplomacy=diplomacy.read_diplomacy(book, board),
        politics=politics.read_politics(book, board, offices, rulebook.settings.first_year),
    )
    book.raise_problems()
    return scenario


def _folder(name_or_path: str) -> Path:
    if name_or_path in bundled_scenarios():
        return SCENARIOS / name_or_path
    with suppress(OSError):
        if name_or_path and Path(name_or_path).is_dir():
            return Path(name_or_path)
    bundled = ", ".join(bundled_scenarios())
    message = f'"{shortened(name_or_path)}" is neither a folder of CSV files nor a bundled scenario ({bundled}).'
    raise ScenarioError([Problem(message)])
