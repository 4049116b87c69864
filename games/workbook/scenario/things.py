"""The sheets `teams`, `roles`, `places` and `items`, with the organiser's own columns on each."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from engine.tables.cells import whole_number
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable
from engine.tables.rows import Row
from features.press.scenario import MOST_OUTLETS
from games.workbook.formulas.checking import suggestion
from games.workbook.formulas.world import Sort, Thing
from games.workbook.scenario import cells
from games.workbook.scenario.audiences import audience
from games.workbook.scenario.reading import RESERVED, Reading, optional
from games.workbook.scenario.records import ALL, OWNER, PRESS, Item, Lot, Place, PlayerRole, Team
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.scenario.sheets import (
    ITEMS,
    LONGEST_PASSAGE,
    LONGEST_TEXT,
    MOST_COPIES,
    MOST_PLAYERS,
    PLACES,
    ROLES,
    TEAMS,
)

LONGEST_SEAT = 50
COLOURS = "#4e79a7 #e15759 #59a14f #f28e2b #b07aa1 #499894 #b6992d #d37295 #9d7660 #79706e #86bcb6 #a0cbe8"
# What all the rows of one item must agree on.
_OF_THE_ITEM = ("name", "kind", "deck", "text", "picture", "seen_by", "tradable")


class Things:
    """`rows` has every row that describes each thing, for checks that must wait until the tracks are known."""

    def __init__(self, reading: Reading, tracks: Iterable[str]) -> None:
        self._reading, self._tracks = reading, frozenset(tracks)
        self.rows: list[tuple[Thing, Row, Mapping[str, Fraction | str]]] = []

    def teams(self, rows: list[Row]) -> tuple[Team, ...]:
        found: list[Team] = []
        for row, figures, colour in zip(rows, self._figures(TEAMS, rows), cycle(COLOURS.split())):
            team = Team(
                key=self._reading.key(row, "a team"),
                name=row.text("name"),
                kind=self._kind(row, rows, "a kind of team"),
                colour=optional(row, "colour", cells.colour) or colour,
                flag=optional(row, "flag", self._flag) or "",
                briefing=row.text("briefing", default="", longest=LONGEST_PASSAGE),
                figures=figures,
            )
            others = [each for each in found if PRESS in (each.kind, team.kind)]
            if team.name and any((fold(each.name) or each.name) == (fold(team.name) or team.name) for each in others):
                row.complain("name", "A newspaper and another team both have this name. Give each its own.")
            if team.kind == PRESS and sum(each.kind == PRESS for each in found) == MOST_OUTLETS:
                row.complain("kind", f"There are more press teams than the limit of {MOST_OUTLETS}.")
            if team.key:
                found.append(team)
                self.rows.append((Thing(Sort.TEAM, team.key), row, figures))
        if not rows:
            self._reading.book.complain(TEAMS, "A game needs at least one team.")
        return tuple(found)

    def roles(self, rows: list[Row], teams: Sequence[Team]) -> tuple[PlayerRole, ...]:
        stands = {each: [team.key for team in teams] for each in ("teams", ALL)}
        for team in teams:
            for name in {team.key, team.kind} - {""}:
                stands.setdefault(name, []).append(team.key)
        names = Vocabulary("a team or a kind of team", {name: name for name in stands} | {t.key: t.name for t in teams})
        narrowness = {team.kind: 1 for team in teams} | {team.key: 2 for team in teams}
        chosen: dict[str, tuple[int, PlayerRole, Row]] = {}
        seen: dict[Hashable, int] = {}
        for row, figures in zip(rows, self._figures(ROLES, rows), strict=True):
            key, where = self._reading.key(row, "a role", shared=True), row.one_of("team", names)
            groups = optional(row, "groups", lambda text: dict.fromkeys(map(cells.word, cells.parts(text)))) or {}
            role = PlayerRole(
                key=key,
                team="",
                title=row.text("title"),
                groups=tuple(g for g in groups if self._reading.claim(row, "groups", g, "a group", shared=True)),
                briefing=row.text("briefing", default="", longest=LONGEST_PASSAGE),
                secret_briefing=row.text("secret_briefing", default="", longest=LONGEST_PASSAGE),
                figures=figures,
            )
            if not (key and where and row.is_first("key", (key, where), seen)):
                continue
            if any(len(f"{team}-{key}") > LONGEST_SEAT for team in stands[where]):
                row.complain("key", f"With its team's key, this passes the limit of {LONGEST_SEAT} characters.")
            for each in (replace(role, team=team) for team in stands[where]):
                if each.seat not in chosen or chosen[each.seat][0] < narrowness.get(where, 0):
                    chosen[each.seat] = narrowness.get(where, 0), each, row
            if len(chosen) > MOST_PLAYERS:
                row.complain("team", f"This makes more players than the limit of {MOST_PLAYERS:,}.")
                raise self._reading.book.failure()
        self.rows += [(Thing(Sort.ROLE, seat), row, role.figures) for seat, (_, role, row) in chosen.items()]
        return tuple(role for _, role, _ in chosen.values())

    def places(self, rows: list[Row], so_far: Rulebook) -> tuple[Place, ...]:
        keys = [self._reading.key(row, "a place") for row in rows]
        names = Vocabulary("a place", {key: row["name"] for key, row in zip(keys, rows, strict=True) if key})
        holders, found = _holders(so_far), []
        for row, key, figures in zip(rows, keys, self._figures(PLACES, rows), strict=True):
            holder = so_far.holders_in((optional(row, "holder", holders.find) or "",))
            if len(holder) > 1:
                row.complain("holder", f"A place has one holder. Name one, such as {holder[0].key}.")
            place = Place(
                key=key,
                name=row.text("name"),
                kind=self._kind(row, rows, "a kind of place"),
                holder=holder[0].key if holder else "",
                next_to=optional(row, "next_to", lambda text: _several(text, names)) or (),
                x=optional(row, "x", cells.exact),
                y=optional(row, "y", cells.exact),
                figures=figures,
            )
            if key in place.next_to:
                row.complain("next_to", "A place cannot be next to itself.")
            if bool(row["x"]) != bool(row["y"]):
                row.complain("y" if row["x"] else "x", "Give both x and y, or neither.")
            if key:
                found.append(place)
                self.rows.append((Thing(Sort.PLACE, key), row, figures))
        return joined(found, [(place.key, other) for place in found for other in place.next_to])

    def items(self, rows: list[Row], so_far: Rulebook) -> tuple[Item, ...]:
        holders, places = _holders(so_far), Vocabulary("a place", {place.key: place.name for place in so_far.places})
        found: dict[str, tuple[Item, Row]] = {}
        total = 0
        for row, figures in zip(rows, self._figures(ITEMS, rows), strict=True):
            key = self._reading.key(row, "an item", shared=True)
            item, first = found.get(key) or (self._item(row, rows, key, figures, so_far), row)
            for column in (*_OF_THE_ITEM, *(name for name in figures if name not in self._tracks)):
                if row[column] and row[column].casefold() != first[column].casefold():
                    row.complain(column, f"This differs from row {first.position}, the item's first. Leave it empty.")
            endless = row["copies"].casefold() == "any"
            count = 1 if endless else optional(row, "copies", _copies) or 1
            hands = [each.key for each in so_far.holders_in((optional(row, "holder", holders.find) or "",))]
            at = optional(row, "at", places.find) or ""
            starts = {name: int(value) for name, value in figures.items() if name in self._tracks}
            lots = [Lot(count, hand, at, starts) for hand in hands or [""] * bool(at or not endless)]
            if (total := total + count * len(lots)) > MOST_COPIES:
                row.complain("copies", f"This makes more copies than the limit of {MOST_COPIES:,}. Write any.")
                raise self._reading.book.failure()
            if key:
                found[key] = replace(item, endless=item.endless or endless, lots=(*item.lots, *lots)), first
                self.rows.append((Thing(Sort.ITEM, key), row, figures))
        return tuple(item for item, _ in found.values())

    def _item(self, row: Row, rows: list[Row], key: str, figures: dict[str, Fraction | str], book: Rulebook) -> Item:
        return Item(
            key=key,
            name=row.text("name"),
            kind=self._kind(row, rows, "a kind of item"),
            deck=optional(row, "deck", cells.word) or "",
            text=row.text("text", default="", longest=LONGEST_TEXT),
            picture=optional(row, "picture", self._reading.picture) or "",
            seen_by=audience(row, "seen_by", book, usual=(OWNER,), owner=True),
            tradable=row.flag("tradable"),
            figures=figures,
        )

    def _flag(self, text: str) -> str:
        if "." in text:
            return self._reading.picture(text)
        if len(text) > 40:
            raise Unreadable("A flag is a picture file, a sign or a few letters.")
        return text

    def _kind(self, row: Row, rows: list[Row], noun: str) -> str:
        """A thing that is alone of its kind may go by that word, as a team `press` does."""
        kind = optional(row, "kind", cells.word) or ""
        if kind == row["key"].lower() and all(
            cells.as_key(other["kind"]) != kind or other["key"].lower() == kind for other in rows
        ):
            return kind
        return kind if kind and self._reading.claim(row, "kind", kind, noun, shared=True) else ""

    def _figures(self, table: Table, rows: list[Row]) -> list[dict[str, Fraction | str]]:
        found: list[dict[str, Fraction | str]] = [{} for _ in rows]
        for column in self._reading.book.own_columns(table):
            filled = [(row, figures) for row, figures in zip(rows, found, strict=True) if row[column]]
            if not filled or (column in RESERVED and column not in ("role", "place", "item", "turn", "world")):
                continue
            is_track, words = column in self._tracks, {row[column].casefold() for row, _ in filled}
            is_numeric = 2 * sum(map(_is_a_number, words)) >= len(words)
            if not is_track and is_numeric and (guess := suggestion(column, self._tracks)):
                message = f"No track is called {column}, so this column is a fixed figure, and no secret.{guess}"
                self._reading.warn(filled[0][0], column, message)
            for row, figures in filled:
                value: Fraction | str | None
                if is_track:
                    value = row.read(column, lambda text: Fraction(cells.whole(text)))
                elif words <= {"yes", "no", "true", "false"}:
                    value = Fraction(row.flag(column))
                else:
                    value = row.read(column, cells.exact) if is_numeric else row.text(column, longest=LONGEST_TEXT)
                if value is not None:
                    figures[column] = value
        return found


def joined(places: Sequence[Place], pairs: Iterable[tuple[str, str]]) -> tuple[Place, ...]:
    beside: dict[str, set[str]] = {place.key: set() for place in places}
    for a, b in pairs:
        beside[a].add(b)
        beside[b].add(a)
    return tuple(replace(place, next_to=tuple(sorted(beside[place.key]))) for place in places)


def _holders(book: Rulebook) -> Vocabulary[str]:
    sets = {key: key for key, members in book.glossary.sets.items() if members and members[0].sort in ("team", "role")}
    return Vocabulary("a team or a player", sets | {team.key: team.name for team in book.teams})


def _several(text: str, names: Vocabulary[str]) -> tuple[str, ...]:
    """With commas between, or keys with spaces between."""
    parts = (part.split() if all(map(names.names.__contains__, part.split())) else [part] for part in cells.parts(text))
    return tuple(names.find(name) for part in parts for name in part)


def _copies(text: str) -> int:
    with suppress(Unreadable):
        if (count := whole_number(text)) > 0:
            return count
    raise Unreadable("Write a whole number from 1 up, or any.")


def _is_a_number(text: str) -> bool:
    return text.lstrip("+-−.£")[:1].isdigit() and not any(letter.isalpha() for letter in text)
