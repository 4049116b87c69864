"""Reading a cast list, and dealing each team's offices among its players."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from engine.tables.book import COMMENT, Book
from engine.tables.cells import tidy
from engine.tables.headers import Table, find_header
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable, refusal
from engine.tables.rows import Row
from engine.tables.sources import Grid, Source
from engine.tables.writing import csv_text
from teams.rules import Post

MOST_PLAYERS = 30
CAST = Table(
    "cast",
    ("name",),
    ("team", "office", "surname"),
    max_rows=3000,
    also_called={
        **dict.fromkeys(["player", "player name", "full name", "first name", "forename", "person"], "name"),
        **dict.fromkeys(["last name", "family name"], "surname"),
        **dict.fromkeys(["power", "country", "nation", "side", "faction"], "team"),
        **dict.fromkeys(["post", "role", "position"], "office"),
    },
)
BETWEEN_OFFICES = re.compile(r"[+;/,&]|\band\b", re.IGNORECASE)
# After the leader's, the offices that most need a player of their own.
BUSIEST = (Post.TREASURY, Post.COLONIAL, Post.FOREIGN, Post.WAR, Post.HEAD_OF_GOVERNMENT, Post.HEAD_OF_STATE, *Post)
GOES_WITH = {Post.NAVY: Post.WAR, Post.AMBASSADOR: Post.FOREIGN}


@dataclass(frozen=True)
class Company:
    """A team, with the title of each of its offices."""

    code: str
    name: str
    adjective: str
    titles: Mapping[Post, str]
    leader: Post

    @cached_property
    def offices(self) -> Vocabulary[Post]:
        others = {post.label: post for post in self.titles}
        return Vocabulary(f"an office of {self.name}", self.titles, others)


@dataclass(frozen=True)
class Part:
    name: str
    posts: tuple[Post, ...] = ()


# Each team's players, by its code. A team with none is absent.
Cast = dict[str, list[Part]]


def read_cast(source: Source, companies: Sequence[Company], *, share_out: bool = False) -> Cast:
    """Raises a `ScenarioError` that names every faulty row. With `share_out`, whoever has no team is given one."""
    by_code = {company.code: company for company in companies}
    teams = Vocabulary("a team", {c.code: c.name for c in companies}, {c.adjective: c.code for c in companies})
    book = Book(source, [CAST])
    asked: Cast = {code: [] for code in by_code}
    spare: list[tuple[Row, str]] = []
    names: dict[Hashable, int] = {}
    taken: dict[Hashable, int] = {}
    rows = _rows(book, teams)
    for row in rows or []:
        name = " ".join(filter(None, (row.text("name", longest=70), row.text("surname", default="", longest=29))))
        if name and (earlier := names.setdefault(fold(name) or name, row.position)) != row.position:
            row.complain("name", f"{name} is in row {earlier} too. Keep one, or add an initial to tell two apart.")
        if not row["team"] and share_out and not row["office"]:
            spare.append((row, name))
        elif not row["team"]:
            row.complain("team", f"{name or 'This row'} has no team.")
        elif code := row.one_of("team", teams):
            _enrol(row, asked, code, Part(name, _posts(row, by_code[code], taken)))
    for row, name in spare:
        emptiest = min(companies, key=lambda each: (len(asked[each.code]) + 0.5) / len(each.titles))
        _enrol(row, asked, emptiest.code, Part(name))
    if rows == []:
        book.complain(CAST, "There is nobody in the list.")
    book.raise_problems()
    return {code: deal(by_code[code], parts) for code, parts in asked.items() if parts}


def deal(company: Company, parts: Sequence[Part]) -> list[Part]:
    """An office that the list gives stands. The rest go first to those with none, and then to the least busy."""
    holders = {post: part.name for part in parts for post in part.posts}
    vacant = [post for post in dict.fromkeys((company.leader, *BUSIEST)) if post in company.titles.keys() - holders]
    holders |= zip(vacant, (part.name for part in parts if not part.posts), strict=False)
    for post in (post for post in vacant if post not in holders):
        load = Counter(holders.values())
        freest = min(reversed(parts), key=lambda part: load[part.name]).name
        partner = holders.get(GOES_WITH.get(post, post))
        holders[post] = partner if partner and load[partner] <= load[freest] + 1 else freest
    return [Part(part.name, tuple(post for post, name in holders.items() if name == part.name)) for part in parts]


def as_text(cast: Cast, companies: Sequence[Company] = ()) -> str:
    """In keys, with every office, to be read back exactly. Given the companies, in words with each first office."""
    by_code = {company.code: company for company in companies}
    rows = [
        [part.name, by_code[code].name, "".join(post.label for post in part.posts[:1])]
        if companies
        else [part.name, code, "+".join(part.posts)]
        for code, parts in cast.items()
        for part in parts
    ]
    return csv_text([["Name", "Team", "Office"], *rows])


def _enrol(row: Row, asked: Cast, code: str, part: Part) -> None:
    asked[code].append(part)
    if len(asked[code]) == MOST_PLAYERS + 1:
        row.complain("team", f"A team may have at most {MOST_PLAYERS} players.")


def _posts(row: Row, company: Company, taken: dict[Hashable, int]) -> tuple[Post, ...]:
    def find(text: str) -> list[Post]:
        several = [text] if company.offices.knows(text) else BETWEEN_OFFICES.split(text)
        return [company.offices.find(each.strip()) for each in several if each.strip()]

    posts = tuple(dict.fromkeys(row.read("office", find) or ())) if row["office"] else ()
    for post in posts:
        if (earlier := taken.setdefault((company.code, post), row.position)) != row.position:
            row.complain("office", f"Row {earlier} has the {company.titles[post]} of {company.name} already.")
    return posts


def _rows(book: Book, teams: Vocabulary[str]) -> list[Row] | None:
    """A list need have no header."""
    source = book.source
    sheets = [sheet for sheet, title in source.sheets().items() if fold(title) == CAST.name] or list(source.sheets())
    if not sheets:
        return []
    try:
        if (header := find_header(CAST, source.grids(sheets[0]))) and (
            "name" in header.places or len(header.places) > 1
        ):
            return book.rows(CAST, sheets[0])
        lines = max(map(_lines, source.grids(sheets[0])), key=partial(_sense, teams))
    except Unreadable as error:
        raise refusal(str(error)) from None
    if len(lines) > CAST.max_rows:
        raise refusal(f"The list has more lines than the limit of {CAST.max_rows:,}.")
    known = Counter(place for cells in lines for place, cell in enumerate(cells[:2]) if teams.knows(cell))
    columns = ("team", "name", "office") if known[0] > known[1] else ("name", "team", "office")
    rows = []
    for position, cells in enumerate(lines, start=1):
        if any(cells) and not cells[0].startswith((COMMENT, "sep=")):
            rows.append(row := book.row(CAST, position, dict(zip(columns, cells, strict=False))))
            if any(cells[len(columns) :]):
                row.complain("", "There is more here than a name, a team and an office. Add a header row.")
    return rows


def _lines(grid: Grid) -> list[list[str]]:
    with suppress(Unreadable):
        return [[tidy(cell) for cell in cells] for cells in islice(grid, CAST.max_rows + 1)]
    return []


def _sense(teams: Vocabulary[str], lines: list[list[str]]) -> tuple[int, int]:
    """The right delimiter is the one that sets the most teams apart, or failing that the most cells."""
    cells = [cell for line in lines for cell in line[:3] if cell]
    return sum(map(teams.knows, cells)), len(cells)
