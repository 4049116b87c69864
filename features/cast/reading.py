"""Reading a cast list, and dealing each team's offices among its players."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.people.rules import LONGEST_BRIEFING, LONGEST_NAME, MOST_PLAYERS
from engine.tables.book import Book
from engine.tables.countries import Countries
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import refusal, shortened
from engine.tables.rows import Row
from engine.tables.sources import Source
from engine.tables.writing import csv_text
from features.cast.columns import SHEET, Listing, cell_at, listing_of

CAST = Table(SHEET, ("name",))
# What people answer when a form asks for their team.
NO_PREFERENCE = {"", "any", "anyteam", "anything", "anywhere", "none", "nopreference", "dontmind", "idontmind", "na"}
BETWEEN_OFFICES = re.compile(r"[+;/,&]|\band\b", re.IGNORECASE)


@dataclass(frozen=True)
class CastPart:
    name: str
    posts: tuple[str, ...] = ()
    secret: str = ""
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Company:
    """A team, and the players that it has `now`. Offices go by key, and `titles` has those of this team.

    `labels` are names by which an office is known in every team. `dealt_first` are those that most need a player of
    their own. One that `goes_with` another is given to the same player, if there are too few.
    """

    code: str
    name: str
    adjective: str = ""
    titles: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    dealt_first: Sequence[str] = ()
    goes_with: Mapping[str, str] = field(default_factory=dict)
    now: Sequence[CastPart] = ()
    is_a_team: bool = True
    is_new: bool = False
    also_called: Sequence[str] = ()

    def label(self, post: str) -> str:
        return self.labels.get(post, self.titles[post])

    @cached_property
    def offices(self) -> Vocabulary[str]:
        others = {self.label(post): post for post in self.titles}
        return Vocabulary(f"an office of {self.name}", self.titles, others)

    def office_in_words(self, post: str) -> str:
        """By its label, unless that is the title of another."""
        titles = {fold(title) for other, title in self.titles.items() if other != post}
        return post if fold(self.label(post)) in titles else self.label(post)


# Each team's players, by its code. A team with none is absent.
Cast = dict[str, list[CastPart]]


def listing_in(source: Source, companies: Sequence[Company]) -> Listing:
    offices = {
        fold(name) for c in companies for post, title in c.titles.items() for name in (post, c.label(post), title)
    }
    return listing_of(source, _teams(companies).knows, lambda text: fold(text) in offices)


def unknown_teams(listing: Listing, companies: Sequence[Company]) -> list[str]:
    if (place := listing.places.get("team")) is None:
        return []
    teams, cells = _teams(companies), dict.fromkeys(cell_at(line, place) for line in listing.body.values())
    return [cell for cell in cells if not teams.knows(cell)]


def cast_in(source: Source, listing: Listing, companies: Sequence[Company], *, share_out: bool) -> Cast:
    """Raises a `ScenarioError` that names every faulty row. With `share_out`, whoever has no team is given one."""
    by_code, teams = {company.code: company for company in companies}, _teams(companies)
    book = Book(source, [CAST])
    asked: Cast = {code: [] for code in by_code}
    spare: list[tuple[Row, str]] = []
    names: dict[Hashable, int] = {}
    taken: dict[Hashable, int] = {}
    parts: dict[int, CastPart] = {}
    rows = _rows(book, listing, share_out=share_out)
    for row in rows:
        name = " ".join(filter(None, (row.text("name"), row.text("surname", default=""))))
        if len(name) > LONGEST_NAME:
            row.complain("name", f"This is longer than the limit of {LONGEST_NAME} characters.")
        if name and (earlier := names.setdefault(fold(name) or name, row.position)) != row.position:
            row.complain("name", f"{name} is in row {earlier} too. Keep one, or add an initial to tell two apart.")
        parts[row.position] = CastPart(
            name, secret=row.text("secret", default="", longest=LONGEST_BRIEFING), groups=_groups(row)
        )
        has_none = not teams.knows(row["team"]) and (fold(row["team"]) in NO_PREFERENCE)
        if has_none and share_out and not row["office"]:
            spare.append((row, name))
        elif has_none:
            row.complain("team", f"{name or 'This row'} has no team.")
        elif code := row.one_of("team", teams):
            _enrol(row, asked, code, replace(parts[row.position], posts=_posts(row, by_code[code], taken)))
    if not listing.chosen:
        _heed_other_teams(listing, spare, teams)
    for row, _ in spare:
        emptiest = min(
            (each for each in companies if each.is_a_team),
            key=lambda each: (len(asked[each.code]) + 0.5) / max(1, len(each.titles)),
        )
        _enrol(row, asked, emptiest.code, parts[row.position])
    if not rows:
        book.complain(CAST, "There is nobody in the list.")
    book.raise_problems()
    return {code: deal(by_code[code], own) for code, own in asked.items() if own}


def deal(company: Company, parts: Sequence[CastPart]) -> list[CastPart]:
    """An office that the list gives stands. The rest go first to those with none, and then to the least busy.

    A team that is listed just as it stands is left so, even with an office empty.
    """
    if any(part.posts for part in parts) and _holdings(parts) == _holdings(company.now):
        return list(parts)
    holders = {post: part.name for part in parts for post in part.posts}
    vacant = [
        post
        for post in dict.fromkeys((*company.dealt_first, *company.titles))
        if post in company.titles.keys() - holders
    ]
    holders |= zip(vacant, (part.name for part in parts if not part.posts), strict=False)
    for post in (post for post in vacant if post not in holders):
        load = Counter(holders.values())
        freest = min(reversed(parts), key=lambda part: load[part.name]).name
        partner = holders.get(company.goes_with.get(post, post))
        holders[post] = partner if partner and load[partner] <= load[freest] + 1 else freest
    return [replace(part, posts=tuple(post for post, name in holders.items() if name == part.name)) for part in parts]


def as_text(cast: Cast, companies: Sequence[Company] = ()) -> str:
    """With every office, to be read back exactly: in keys or, given the companies, in words."""
    by_code = {company.code: company for company in companies}
    rows = [
        [part.name, by_code[code].name, " + ".join(map(by_code[code].office_in_words, part.posts))]
        if companies
        else [part.name, code, "+".join(part.posts)]
        for code, parts in cast.items()
        for part in parts
    ]
    secrets = [[part.secret, "; ".join(part.groups)] for parts in cast.values() for part in parts]
    if any(map(any, secrets)):
        header = ["Name", "Team", "Office", "Secret briefing", "Secret groups"]
        return csv_text([header, *(row + more for row, more in zip(rows, secrets, strict=True))])
    return csv_text([["Name", "Team", "Office"], *rows])


def _holdings(parts: Sequence[CastPart]) -> dict[str, set[str]]:
    return {part.name: set(part.posts) for part in parts}


def _teams(companies: Sequence[Company]) -> Vocabulary[str]:
    others = {name: c.code for c in companies for name in (c.adjective, *c.also_called) if name}
    return Countries("a team", {c.code: c.name for c in companies}, others)


def _enrol(row: Row, asked: Cast, code: str, part: CastPart) -> None:
    asked[code].append(part)
    if len(asked[code]) == MOST_PLAYERS + 1:
        row.complain("team", f"A team may have at most {MOST_PLAYERS} players.")


def _groups(row: Row) -> tuple[str, ...]:
    names = tuple(filter(None, (name.strip() for name in re.split(r"[;+]", row["groups"]))))
    if any(len(name) > LONGEST_NAME for name in names):
        row.complain("groups", f"A group's name may have {LONGEST_NAME} characters. Put a semicolon between two.")
    return names


def _posts(row: Row, company: Company, taken: dict[Hashable, int]) -> tuple[str, ...]:
    def find(text: str) -> list[str]:
        several = [text] if company.offices.knows(text) else BETWEEN_OFFICES.split(text)
        return [company.offices.find(each.strip()) for each in several if each.strip()]

    posts = tuple(dict.fromkeys(row.read("office", find) or ())) if row["office"] else ()
    for post in posts:
        if (earlier := taken.setdefault((company.code, post), row.position)) != row.position:
            row.complain("office", f"Row {earlier} has the {company.titles[post]} of {company.name} already.")
    return posts


def _rows(book: Book, listing: Listing, *, share_out: bool) -> list[Row]:
    places, body = listing.places, listing.body
    if body and "name" not in places:
        raise refusal("No column seems to hold the names. Choose it, or head it Name.")
    if body and "team" not in places and not share_out:
        raise refusal("No column seems to hold the teams. Choose it, or share out those who have no team.")
    if len(set(places.values())) < len(places):
        raise refusal("One column is chosen twice. Choose another, or none.")
    rows = []
    for position, line in body.items():
        texts = {role: cell_at(line, place) for role, place in places.items()}
        if not any(texts.values()) and listing.header:
            continue
        rows.append(row := book.row(CAST, position, texts))
        if listing.header and listing.is_delimited and any(line[listing.header_width :]):
            row.complain("", "This row has more cells than the header. Put quotation marks round a cell with a comma.")
        elif not (listing.header or listing.chosen) and any(line[len(places) :]):
            row.complain("", "There is more here than a name, a team and an office. Choose the columns, or head them.")
    return rows


def _heed_other_teams(listing: Listing, spare: Sequence[tuple[Row, str]], teams: Vocabulary[str]) -> None:
    """Nobody is shared out while the list seems to give them a team, until the columns have been seen and confirmed."""
    unread: dict[int, list[tuple[Row, str]]] = {}
    joined = []
    for row, name in spare:
        for place, cell in enumerate(listing.lines[row.position - 1]):
            if place not in listing.places.values() and teams.knows(cell):
                unread.setdefault(place, []).append((row, f"{name} has no team, but {cell}"))
        words = re.findall(r"\w+", name)
        if any(teams.knows(" ".join(end)) for cut in range(1, len(words)) for end in (words[:cut], words[cut:])):
            joined.append((row, name))
    for place, ((row, fault), *_) in unread.items():
        heading = shortened(listing.headings[place])
        row.complain("team", f"{fault} is under “{heading}”. Choose that column, or preview again to pass it over.")
    # One such name may be a person's own, as Anatole France's was.
    if 2 * len(joined) > len(spare):
        row, name = joined[0]
        advice = "Put a comma between each name and its team, or preview again if these are only names."
        row.complain("name", f"“{name}” seems to hold a team as well. {advice}")
