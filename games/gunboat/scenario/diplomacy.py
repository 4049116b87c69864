"""The treaties and spheres that stand when the game begins."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.rows import Row
from games.gunboat.scenario.pieces import KnownGround
from games.gunboat.scenario.powers import powers_among
from mapboard.rules.kinds import Status
from treaties.rules import LONGEST_TERM, STANDARD_FORMS, Form, fault_in_terms

TREATIES = Table("treaties", ("name", "form", "parties"), ("turns", "target", "war_turn", "secret"), required=False)
CLAIMS = Table("recognised_claims", ("treaty", "power", "area"), required=False)
SPHERES = Table("spheres", ("power", "area"), ("name", "turns"), required=False)
TABLES: tuple[Table, ...] = (TREATIES, CLAIMS, SPHERES)

FORMS: Vocabulary[Form] = Vocabulary("a form of treaty", {form: form.label for form in STANDARD_FORMS})
BETWEEN_NAMES = re.compile(r"[,;/&+\n]|\band\b", re.IGNORECASE)


@dataclass(frozen=True)
class StartingTreaty:
    """With no `turns` a treaty has the usual term. `claims` pairs a claimant with an area."""

    name: str
    form: Form
    parties: tuple[str, ...]
    turns: int | None = None
    target: str | None = None
    war_turn: int | None = None
    secret: bool = False
    claims: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Diplomacy:
    treaties: tuple[StartingTreaty, ...] = ()
    spheres: tuple[StartingTreaty, ...] = ()


def read_diplomacy(book: Book, board: KnownGround) -> Diplomacy:
    seen: dict[Hashable, int] = {}
    rows = {}
    for row in book.rows(TREATIES) or []:
        treaty = _treaty(row, board)
        if treaty.name and row.is_first("name", fold(treaty.name), seen):
            rows[treaty.name] = (row, treaty)
    claims = list(_claims(book, board, rows))
    treaties = []
    for name, (row, treaty) in rows.items():
        own = [claim for title, claim in claims if title == name]
        if treaty.form is Form.CLAIM and row.sound() and not own:
            row.complain("form", f"A Recognition of a Claim needs its areas, as rows of {CLAIMS.name}.")
        treaties.append(replace(treaty, claims=tuple(filter(None, own))))
    return Diplomacy(tuple(treaties), _spheres(book, board))


def _treaty(row: Row, board: KnownGround) -> StartingTreaty:
    treaty = StartingTreaty(
        name=row.text("name"),
        form=row.one_of("form", FORMS) or Form.FRIENDSHIP,
        parties=_parties(row, board),
        turns=row.number("turns", least=1, most=LONGEST_TERM) if row["turns"] else None,
        target=row.one_of("target", board.powers) if row["target"] else None,
        war_turn=row.number("war_turn", least=1, most=LONGEST_TERM) if row["war_turn"] else None,
        secret=row.flag("secret"),
    )
    if not row.sound():
        return treaty
    if treaty.form is Form.SPHERE:
        row.complain("form", f"A sphere goes in the {SPHERES.name} table, with a row for each area.")
    elif fault := fault_in_terms(treaty.form, treaty.parties, treaty.target, treaty.war_turn, treaty.secret):
        row.complain(*fault)
    elif treaty.war_turn and treaty.turns and treaty.war_turn > treaty.turns:
        row.complain("turns", f"The treaty would lapse before its war. It must run for {treaty.war_turn} turns.")
    return treaty


def _parties(row: Row, board: KnownGround) -> tuple[str, ...]:
    parts = BETWEEN_NAMES.split(row.text("parties", longest=2000))
    parties = set(powers_among(row, "parties", parts, board.powers))
    return tuple(power for power in board.powers.names if power in parties)


def _claims(
    book: Book, board: KnownGround, treaties: dict[str, tuple[Row, StartingTreaty]]
) -> Iterator[tuple[str, tuple[str, str] | None]]:
    """A faulty row still yields its treaty's name, so that the treaty draws no second complaint."""
    seen: dict[Hashable, int] = {}
    names = Vocabulary(f"a name in the {TREATIES.name} table", {name: name for name in treaties})
    for row in book.rows(CLAIMS) or []:
        name, claim = row.one_of("treaty", names), _claim(row, board)
        if name is None:
            continue
        treaty_row, treaty = treaties[name]
        if claim and treaty_row.sound() and row.is_first("area", (name, claim[1]), seen):
            if treaty.form is not Form.CLAIM:
                row.complain("treaty", f"{name} is not a Recognition of a Claim, so it names no areas.")
            elif claim[0] not in treaty.parties:
                row.complain("power", f"{board.power_does(claim[0], 'is')} not a party to {name}.")
        yield name, claim


def _spheres(book: Book, board: KnownGround) -> tuple[StartingTreaty, ...]:
    """Rows with the same power, name and term make one sphere."""
    seen: dict[Hashable, int] = {}
    spheres: dict[tuple[str, str, int], list[tuple[str, str]]] = {}
    for row in book.rows(SPHERES) or []:
        claim, name = _claim(row, board), row.text("name", default="")
        turns = row.number("turns", default=LONGEST_TERM, least=1, most=LONGEST_TERM)
        if claim and row.is_first("area", claim, seen):
            spheres.setdefault((claim[0], name, turns), []).append(claim)
    return tuple(
        StartingTreaty(name, Form.SPHERE, (power,), turns, claims=tuple(claims))
        for (power, name, turns), claims in spheres.items()
    )


def _claim(row: Row, board: KnownGround) -> tuple[str, str] | None:
    power, place = board.power_and_place(row)
    if not (power and place):
        return None
    area = board.areas.get(place.key)
    if place.is_sea or (area and area.status is Status.HOME):
        kind = "a sea" if place.is_sea else "home territory"
        row.complain("area", f"{place.does('is')} {kind}, and cannot be claimed.")
        return None
    return power, place.key
