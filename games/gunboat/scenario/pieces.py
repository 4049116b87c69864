"""The tables of what stands on the map at the start: forces, works and Involvements."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass

from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from engine.tables.rows import Row
from engine.wording import agreeing, capital, with_article
from games.gunboat.scenario.records import Area, Force, Involvement, Work
from mapboard.rules.kinds import ForceKind, Status, WorkKind
from mapboard.rules.topology import Place, WorldMap

FORCES = Table("forces", ("power", "kind", "area"), ("count",), required=False)
WORKS = {
    WorkKind.SHIPYARD: Table("shipyards", ("power", "area"), ("count",), required=False),
    WorkKind.COALING_STATION: Table("coaling_stations", ("power", "area"), ("count",), required=False),
    WorkKind.RAILWAY: Table("railways", ("power", "area"), ("count",), required=False),
}
INVOLVEMENTS = Table("involvements", ("power", "area"), ("investments",), required=False)

FORCE_KINDS = Vocabulary("a kind of force", {kind: kind.label for kind in ForceKind})
MOST_IN_ONE_PLACE = 100


@dataclass(frozen=True)
class KnownGround:
    """What the pieces are checked against. An area whose own row is faulty is absent, and draws no more complaints."""

    world: WorldMap
    places: Vocabulary[str]
    powers: Vocabulary[str]
    areas: Mapping[str, Area]

    def power_and_place(self, row: Row) -> tuple[str | None, Place | None]:
        power, key = row.one_of("power", self.powers), row.one_of("area", self.places)
        return power, self.world.places[key] if key else None

    def power_does(self, power: str, verb: str) -> str:
        """Opens a sentence about a power."""
        name = with_article(self.powers.names[power])
        return f"{capital(name)} {agreeing(name, verb)}"

    def foreign_to(self, power: str, place: Place) -> str | None:
        """Why this is not the power's own land, if it is not."""
        if place.is_sea:
            return f"{place.does('is')} a sea."
        if place.key in self.areas and self.areas[place.key].holder != power:
            return f"{self.power_does(power, 'does')} not hold {place.in_words}."
        return None


def read_forces(book: Book, board: KnownGround) -> Iterator[Force]:
    seen: dict[Hashable, int] = {}
    for row in book.rows(FORCES) or []:
        power, place = board.power_and_place(row)
        kind, count = row.one_of("kind", FORCE_KINDS), row.number("count", default=1, most=MOST_IN_ONE_PLACE)
        if not (power and place and kind):
            continue
        if fault := _force_fault(board, power, kind, place):
            row.complain("area", fault)
        elif row.is_first("area", (power, kind, place.key), seen) and count:
            yield Force(power, kind, place.key, count, row.position)


def read_works(book: Book, board: KnownGround) -> Iterator[Work]:
    for kind, table in WORKS.items():
        seen: dict[Hashable, int] = {}
        for row in book.rows(table) or []:
            power, place = board.power_and_place(row)
            count = row.number("count", default=1, most=MOST_IN_ONE_PLACE if kind is WorkKind.SHIPYARD else 1)
            if not (power and place):
                continue
            if fault := board.foreign_to(power, place) or _site_fault(board, kind, place):
                row.complain("area", fault)
            elif row.is_first("area", place.key, seen) and count:
                yield Work(power, kind, place.key, count)


def read_involvements(book: Book, board: KnownGround, most: int) -> Iterator[Involvement]:
    seen: dict[Hashable, int] = {}
    involved: Counter[str] = Counter()
    for row in book.rows(INVOLVEMENTS) or []:
        power, place = board.power_and_place(row)
        investments = row.number("investments", default=0, most=MOST_IN_ONE_PLACE)
        if not (power and place and row.is_first("area", (power, place.key), seen)):
            continue
        involved[place.key] += 1
        area = board.areas.get(place.key)
        if place.is_sea:
            row.complain("area", f"{place.does('is')} a sea.")
        elif area and area.status in (Status.HOME, Status.POSSESSION):
            row.complain("area", f"{area.does('is')} a {area.status.label.lower()}, which admits no Involvements.")
        elif involved[place.key] > most:
            row.complain("area", f"{place.at_start} already {place.verb('has')} the limit of {most} Involvements.")
        else:
            yield Involvement(power, place.key, investments)


def _force_fault(board: KnownGround, power: str, kind: ForceKind, place: Place) -> str | None:
    if not kind.is_ship:
        fault = board.foreign_to(power, place)
        return fault and f"{fault} Troops start on their own power's land."
    if place.is_sea:
        return None
    seas = sorted(board.places.names[sea] for sea in board.world.seas_beside(place.key))
    hint = f" Did you mean {' or '.join(seas)}?" if seas else ""
    return f"Ships start at sea, and {place.in_words} {place.verb('is')} land.{hint}"


def _site_fault(board: KnownGround, kind: WorkKind, place: Place) -> str | None:
    if kind.gives_coal and not board.world.is_coastal(place.key):
        return f"{place.does('has')} no coast for a {kind.label.lower()}."
    area = board.areas.get(place.key)
    if kind is WorkKind.SHIPYARD and area and area.status is not Status.HOME:
        held = f"{area.in_words} {area.verb('is')} a {area.status.label.lower()}"
        return f"A shipyard must be in home territory, and {held}."
    return None
