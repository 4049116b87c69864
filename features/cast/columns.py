"""Which columns of a list hold the names, the teams and the offices, be it typed or a sign-up form's export."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from engine.tables.book import COMMENT
from engine.tables.cells import tidy
from engine.tables.headers import DEEPEST_HEADER, WIDEST_HEADER
from engine.tables.names import fold
from engine.tables.problems import Problem, ScenarioError, Unreadable, shortened
from engine.tables.sources import Grid, Source, Spoilt, Stretched
from engine.tables.writing import csv_text

SHEET = "cast"
MOST_LINES = 3000
ROLES = {
    "name": "Name",
    "surname": "Surname, if separate",
    "team": "Team",
    "office": "Office",
    "secret": "Secret briefing",
    "groups": "Secret groups",
}
HEADINGS = {
    "name": ("name", "playername", "fullname", "firstname", "forename", "player", "person"),
    "surname": ("surname", "lastname", "familyname"),
    "team": ("team", "power", "country", "nation", "side", "faction"),
    "office": ("office", "post", "role", "position"),
    "secret": ("secretbriefing", "secretaim", "secret"),
    "groups": ("secretgroup", "secretsociety"),
}
# In a form's questions.
_SURNAME = re.compile(r"\b(?:sur|last |family )name\b", re.IGNORECASE)
_WHOLE_NAME = re.compile(r"\b(?:first|fore|full|given)", re.IGNORECASE)
_NAME = re.compile(r"\b(?:fore)?name\b", re.IGNORECASE)
_ANOTHER_NAME = re.compile(r"\b(?:user|team|character|country|club|friend|contact|discord|ticket|event)", re.IGNORECASE)
_TEAM = re.compile(r"\b(?:team|power|country|nation|faction)\b", re.IGNORECASE)
_PERSON = re.compile(r"[^\W\d_][^\d@:/]{1,69}")

CastRow = Sequence[str]
Knows = Callable[[str], bool]


@dataclass(frozen=True)
class Listing:
    """`header` counts from 1, and is 0 if there is none. `places` gives each role's column, as guessed or `chosen`."""

    lines: Sequence[CastRow]
    header: int
    places: Mapping[str, int]
    is_delimited: bool
    chosen: bool = False

    @property
    def body(self) -> dict[int, CastRow]:
        """By the row's number."""
        again = self.lines[self.header - 1] if self.header else None
        below = enumerate(self.lines[self.header :], start=self.header + 1)
        return {position: line for position, line in below if any(line) and line != again}

    @property
    def header_width(self) -> int:
        return len(self.lines[self.header - 1]) if self.header else 0

    @property
    def headings(self) -> list[str]:
        """With no header, a column is known by its first cell."""
        body = self.body.values()
        own = self.lines[self.header - 1] if self.header else ()
        return [
            shortened(cell_at(own, place))
            or f"Column {place + 1}: {shortened(next(filter(None, (cell_at(line, place) for line in body)), 'empty'))}"
            for place in range(max([len(own), *map(len, body)]))
        ]

    @property
    def shape(self) -> str:
        """Tells whether a choice of columns was made for a list like this one."""
        heads = self.lines[self.header - 1] if self.header else len(self.headings)
        return hashlib.blake2s(repr((heads, sorted(self.places.items()))).encode(), digest_size=8).hexdigest()

    @property
    def text(self) -> str:
        """As CSV that reads the same."""
        lines = [["" if isinstance(cell, Spoilt) else cell for cell in line] for line in self.lines]
        width = 0 if self.is_delimited else max(map(len, lines), default=0)
        return csv_text(line and line + [""] * (width - len(line)) for line in lines)

    def with_columns(self, places: Mapping[str, int]) -> "Listing":
        return replace(self, places=places, chosen=True)


def cell_at(line: CastRow, place: int) -> str:
    return line[place] if place < len(line) else ""


def listing_of(source: Source, is_a_team: Knows, is_an_office: Knows) -> Listing:
    lines = _lines(source, is_a_team)
    # A header stands above the first line that names a team, and below any title.
    first = next((at for at, line in enumerate(lines) if any(map(is_a_team, line))), len(lines))
    found = {at: _by_heading(line) for at, line in enumerate(lines[: min(first + 1, DEEPEST_HEADER)])}
    headers = [at for at, roles in found.items() if _is_a_header(lines[at], roles, names_a_team=at == first)]
    if headers:
        header = max(headers, key=lambda at: (len(found[at]), len(set(lines[at]))))
    elif 0 < first < len(lines) and any(lines[first][3:]):
        # A form in another language.
        header = next((at for at in range(first) if all(lines[at]) and len(lines[at]) >= len(lines[first])), -1)
    else:
        header = -1
    listing = Listing(lines, header + 1, {}, source.is_delimited)
    body = list(listing.body.values())
    if header < 0:
        teams = [sum(is_a_team(cell_at(line, place)) for line in body) for place in (0, 1)]
        order = ("team", "name", "office") if teams[0] > teams[1] else ("name", "team", "office")
        return replace(listing, places={role: place for place, role in enumerate(order)})
    return replace(listing, places=_guess(lines[header], body, is_a_team, is_an_office))


def _is_a_header(line: CastRow, roles: Mapping[str, int], *, names_a_team: bool) -> bool:
    exact = {role for role, place in roles.items() if _is_called(line[place], role)}
    if names_a_team:
        return len(exact) > 1
    return "name" in roles or "surname" in exact or (bool(exact) and sum(map(bool, line)) > 1)


def _is_called(heading: str, role: str) -> bool:
    return fold(heading).removesuffix("s") in HEADINGS[role]


def _by_heading(line: CastRow) -> dict[str, int]:
    """A plain heading comes before a question, and the leftmost before the rest."""
    own = {place: cell for place, cell in enumerate(line) if cell and not isinstance(cell, Stretched)}
    places = {}
    for role, usual in HEADINGS.items():
        if plain := [place for place, cell in own.items() if _is_called(cell, role)]:
            places[role] = min(plain, key=lambda place: usual.index(fold(own[place]).removesuffix("s")))
    for place, cell in own.items():
        if place not in places.values() and not _ANOTHER_NAME.search(cell):
            if _SURNAME.search(cell) and not _WHOLE_NAME.search(cell):
                places.setdefault("surname", place)
            elif _NAME.search(cell):
                places.setdefault("name", place)
        if place not in places.values() and _TEAM.search(cell):
            places.setdefault("team", place)
    return places


def _guess(header: CastRow, body: Sequence[CastRow], is_a_team: Knows, is_an_office: Knows) -> dict[str, int]:
    """What a column holds counts for more than what it is called."""
    places = _by_heading(header)
    columns = {
        place: [cell for line in body if (cell := cell_at(line, place)) and not isinstance(cell, Spoilt)]
        for place in range(len(header))
        if place not in (places.get("name"), places.get("surname"))
    }

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [at for at, cells in columns.items() if cells and 2 * sum(map(bool, map(test, cells))) >= len(cells)]

    def fitness(place: int) -> tuple[bool, ...]:
        heading = header[place]
        # A form may also ask which country people live in.
        asks = bool(re.search(r"\b(?:play|choice|prefer|team)", heading, re.IGNORECASE))
        return fold(heading) == "team", asks, place == places.get("team")

    if teams := mostly(is_a_team):
        named = places.get("team")
        if named is not None and any(map(is_a_team, columns[named])):
            teams = sorted({*teams, named})
        places["team"] = max(teams, key=fitness)
    if "office" not in places and (offices := [at for at in mostly(is_an_office) if at not in places.values()]):
        places["office"] = offices[0]
    if "name" not in places:
        people = [at for at in mostly(_PERSON.fullmatch) if at not in places.values() and at not in teams]
        if people := [at for at in people if 4 * len(columns[at]) >= 3 * len(body)]:
            places["name"] = max(people, key=lambda at: len(set(columns[at])))
        elif "surname" in places:
            places["name"] = places.pop("surname")
    return places


def _lines(source: Source, is_a_team: Knows) -> list[CastRow]:
    """The right delimiter is the one that sets the most teams apart, or failing that the most cells."""
    sheets = [sheet for sheet, title in source.sheets().items() if fold(title) == SHEET] or list(source.sheets())
    try:
        cuts = [_cut(grid) for sheet in sheets[:1] for grid in source.grids(sheet)]
    except Unreadable as error:
        raise ScenarioError([Problem(str(error), undecoded=error.undecoded)]) from None

    def sense(cut: tuple[list[CastRow], Problem | None]) -> tuple[int, int, bool]:
        top = cut[0][: 2 * DEEPEST_HEADER]
        # Where nothing is divided, a quotation mark may have hidden the commas.
        return sum(any(map(is_a_team, line)) for line in top), sum(len(line[1:]) for line in top), bool(cut[1])

    lines, fault = max(cuts, key=sense, default=([], None))
    if fault:
        raise ScenarioError([fault])
    return lines


def _cut(grid: Grid) -> tuple[list[CastRow], Problem | None]:
    lines: list[CastRow] = []
    filled = 0
    try:
        for cells in islice(grid, 20 * MOST_LINES):
            line = [cell if isinstance(cell, Spoilt | Stretched) else tidy(cell) for cell in cells[:WIDEST_HEADER]]
            lines.append(line if any(line) and not cells[0].startswith((COMMENT, "sep=")) else [])
            if (filled := filled + any(line)) > MOST_LINES:
                break
        if filled > MOST_LINES or any(any(cells) for cells in islice(grid, 1_000_000)):
            return lines, Problem(f"The list has more lines than the limit of {MOST_LINES:,}.")
    except Unreadable as error:
        return lines, Problem(str(error), SHEET, len(lines) + 1)
    while lines and not lines[-1]:
        lines.pop()
    return lines, None
