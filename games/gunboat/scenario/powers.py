"""The tables of powers, their offices and the kinds of government."""

from collections.abc import Hashable, Iterable, Iterator

from engine.tables.book import Book
from engine.tables.cells import YES
from engine.tables.countries import Countries
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable
from engine.tables.rows import LARGEST_NUMBER, Row
from games.gunboat.scenario.records import Constitution, Office, PowerRecord, Temperament
from teams.rules import Government, TeamPost

MAX_TEAMS = 100
# A team's key is also the name of its seat.
RESERVED_KEYS = ("control", "hall")

GOVERNMENTS = Table("governments", ("government", "name", "decides"), required=False)
POWERS = Table(
    "powers",
    ("key", "name", "adjective", "government", "colour"),
    ("flag", "cash", "temperament", "plays"),
    max_rows=MAX_TEAMS,
)
OFFICES = Table("offices", ("power", "post", "title"), ("character",))

GOVERNMENT_KINDS = Vocabulary("a kind of government", {kind: kind.label for kind in Government})
TEMPERAMENTS = Vocabulary("a temperament", {each: each.value for each in Temperament})
POSTS = Vocabulary("a post", {post: post.label for post in TeamPost})


def power_names(powers: Iterable[PowerRecord]) -> Vocabulary[str]:
    advice = "If you took its row out of powers, put it back, and write no under plays to leave the power out."
    return Countries("a power", {power.key: power.name for power in powers}, if_many=advice)


def powers_among(row: Row, column: str, parts: Iterable[str], powers: Vocabulary[str]) -> Iterator[str]:
    """Each part is one name, which may hold spaces, or several keys with spaces between."""
    for part in filter(None, map(str.strip, parts)):
        words = part.split()
        for name in words if not powers.knows(part) and any(map(powers.knows, words)) else [part]:
            try:
                yield powers.find(name)
            except Unreadable as error:
                row.complain(column, error)


def read_governments(book: Book) -> tuple[Constitution, ...]:
    found = {kind: Constitution(kind, kind.label, "") for kind in Government}
    seen: dict[Hashable, int] = {}
    for row in book.rows(GOVERNMENTS) or []:
        kind = row.one_of("government", GOVERNMENT_KINDS)
        name, decides = row.text("name"), row.text("decides", default="", longest=500)
        if kind and row.is_first("government", kind, seen):
            found[kind] = Constitution(kind, name, decides)
    return tuple(found.values())


def read_powers(book: Book) -> tuple[PowerRecord, ...]:
    """A power with a faulty cell is still listed, so that every mention of it elsewhere is not a problem too."""
    rows = book.rows(POWERS)
    if rows == []:
        book.complain(POWERS, "A game needs at least one power.")
    powers = []
    keys: dict[Hashable, int] = {}
    names: dict[Hashable, int] = {}
    for row in rows or []:
        power = _power(row)
        if power.key and row.is_first("key", fold(power.key), keys):
            row.is_first("name", power.name.casefold() or power.key, names)
            powers.append(power)
    if powers and not any(power.plays for power in powers):
        book.complain(POWERS, "At least one power must play.", column="plays")
    elif rows and any(not row["plays"] for row in rows) and any(row["plays"].casefold() in YES for row in rows):
        # An empty cell means yes, but among ticks it would be meant as no.
        book.complain(POWERS, "Some cells say yes and some are empty. Write yes or no in each.", column="plays")
    return tuple(powers)


def read_offices(book: Book, powers: Vocabulary[str]) -> tuple[Office, ...]:
    rows = book.rows(OFFICES)
    if rows is None:
        return ()
    offices = []
    seen: dict[Hashable, int] = {}
    for row in rows:
        power, post = row.one_of("power", powers), row.one_of("post", POSTS)
        title, character = row.text("title"), row.text("character", default="")
        if power and post and row.is_first("post", (power, post), seen):
            offices.append(Office(power, post, title, character))
    represented = {office.power for office in offices if office.post.signs_treaties}
    signers = ", ".join(post for post in TeamPost if post.signs_treaties)
    for key, name in powers.names.items():
        if key not in represented:
            book.complain(OFFICES, f"{name} has nobody who can sign a treaty. Give it one of: {signers}.")
    return tuple(offices)


def _power(row: Row) -> PowerRecord:
    key = row.key("key")
    if key in RESERVED_KEYS:
        row.complain("key", f"{key} is the name of a seat that is not a team. Choose another key.")
    temperament = row.one_of("temperament", TEMPERAMENTS) if row["temperament"] else None
    return PowerRecord(
        key=key or row["key"],
        name=row.text("name", longest=60),
        adjective=row.text("adjective", longest=60),
        government=row.one_of("government", GOVERNMENT_KINDS) or Government.AUTOCRACY,
        colour=row.colour("colour"),
        flag=row.key("flag", default=key),
        cash=row.number("cash", default=0, least=-LARGEST_NUMBER, money=True),
        temperament=temperament or Temperament.STEADY,
        plays=row.flag("plays", default=True),
        row=row.position,
    )
