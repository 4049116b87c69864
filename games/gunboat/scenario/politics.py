"""The death list and the deck of world events."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.rows import Row
from features.effects.rules import LARGEST_AMOUNT, MOST_TURNS, NAME_LENGTH
from features.events.scenario import Event, events_table, read_events
from games.gunboat.effects.rules import Bearing, fault_in_amount
from games.gunboat.scenario.pieces import KnownGround
from games.gunboat.scenario.powers import POSTS, powers_among
from games.gunboat.scenario.records import Office
from mapboard.rules.kinds import Mood
from teams.rules import TeamPost

DEATHS = Table("deaths", ("power", "post", "year"), ("successor", "title"), required=False, max_rows=1000)
EVENTS = events_table(
    "powers", "cash", "support", "area", "value", "defence", "mood", "effect", "bears_on", "amount", "turns"
)
NEIGHBOURS = Table("neighbours", ("area",), required=False, max_rows=100)
TABLES = (DEATHS, EVENTS, NEIGHBOURS)

MOODS = Vocabulary("a mood", {mood: mood.label for mood in Mood})
BEARINGS = Vocabulary("something that an effect bears on", {bearing: bearing.label for bearing in Bearing})
LAST_YEAR = 9999


@dataclass(frozen=True)
class Death:
    power: str
    post: TeamPost
    year: int
    successor: str
    title: str


@dataclass(frozen=True)
class Lasting:
    """A named effect that an event lays on each of its powers; with none, on its area."""

    name: str
    bears_on: Bearing
    amount: int
    turns: int


@dataclass(frozen=True)
class Effects:
    """Cash and Support fall on `powers`; with none, on whoever holds the area or else is involved in it."""

    powers: tuple[str, ...] = ()
    cash: int = 0
    support: int = 0
    area: str | None = None
    value: int = 0
    defence: int = 0
    mood: Mood | None = None
    lasting: Lasting | None = None


@dataclass(frozen=True)
class Politics:
    deaths: tuple[Death, ...] = ()
    events: tuple[Event[Effects], ...] = ()
    neighbours: tuple[str, ...] = ()


def read_politics(book: Book, board: KnownGround, offices: Iterable[Office], first_year: int) -> Politics:
    deaths = _deaths(book, board, offices, first_year)
    events = read_events(book, EVENTS, lambda row: _effects(row, board), date_noun="year")
    return Politics(deaths, events, _neighbours(book, board))


def _neighbours(book: Book, board: KnownGround) -> tuple[str, ...]:
    """Areas that quarrel among themselves for as long as they are independent."""
    areas = []
    seen: dict[Hashable, int] = {}
    for row in book.rows(NEIGHBOURS) or []:
        if (key := row.one_of("area", board.places)) and row.is_first("area", key, seen):
            if board.world.places[key].is_sea:
                row.complain("area", f"{board.world.places[key].does('is')} a sea. Name a land area.")
            areas.append(key)
    return tuple(areas)


def _deaths(book: Book, board: KnownGround, offices: Iterable[Office], first_year: int) -> tuple[Death, ...]:
    posts = {(office.power, office.post) for office in offices}
    deaths = []
    seen: dict[Hashable, int] = {}
    for row in book.rows(DEATHS) or []:
        power, post = row.one_of("power", board.powers), row.one_of("post", POSTS)
        year = row.number("year", least=first_year, most=LAST_YEAR)
        successor, title = row.text("successor", default=""), row.text("title", default="")
        if power and post and row.sound() and row.is_first("year", (power, post, year), seen):
            # A power with nobody to sign its treaties has had its complaint already.
            if (power, post) not in posts and any(power == other and filled.signs_treaties for other, filled in posts):
                row.complain("post", f"{board.power_does(power, 'has')} no {post.label} in the offices table.")
            deaths.append(Death(power, post, year, successor, title))
    return tuple(deaths)


def _effects(row: Row, board: KnownGround) -> Effects:
    effects = Effects(
        powers=_powers(row, board.powers),
        cash=row.number("cash", default=0, least=-1000, most=1000, money=True),
        support=row.number("support", default=0, least=-20, most=20),
        area=row.one_of("area", board.places) if row["area"] else None,
        value=row.number("value", default=0, least=-100, most=100, money=True),
        defence=row.number("defence", default=0, least=-100, most=100),
        mood=row.one_of("mood", MOODS) if row["mood"] else None,
        lasting=_lasting(row),
    )
    if effects.area and board.world.places[effects.area].is_sea:
        row.complain("area", f"{board.world.places[effects.area].does('is')} a sea. Name a land area.")
    if not row["area"] and (effects.value or effects.defence or effects.mood):
        row.complain("area", "A change of value, defence or mood needs an area.")
    elif not row["area"] and not row["powers"] and row.sound("powers") and (effects.cash or effects.support):
        row.complain("powers", "Say whose cash or Support changes: some powers, all, or an area.")
    return effects


def _lasting(row: Row) -> Lasting | None:
    if not any(row[column] for column in ("effect", "bears_on", "amount", "turns")):
        return None
    name, bearing = row.text("effect", longest=NAME_LENGTH), row.one_of("bears_on", BEARINGS)
    amount = row.number("amount", least=-LARGEST_AMOUNT, most=LARGEST_AMOUNT, money=True)
    turns = row.number("turns", default=1, least=1, most=MOST_TURNS)
    if bearing is None:
        return None
    if row.sound("amount") and (fault := fault_in_amount(bearing, amount)):
        row.complain("amount", fault)
    if not row["powers"] and (bearing is Bearing.SEA_BATTLES or not row["area"]) and row.sound("powers"):
        row.complain("powers", "Say which powers the effect falls on, or for any but sea battles, which area.")
    return Lasting(name, bearing, amount, turns)


def _powers(row: Row, powers: Vocabulary[str]) -> tuple[str, ...]:
    """Keys with spaces between them, or names with commas."""
    text = row["powers"].replace(";", ",")
    if fold(text) == "all":
        return tuple(powers.names)
    return tuple(dict.fromkeys(powers_among(row, "powers", text.split(","), powers)))
