"""Who is sure to be able to see what a formula reads, whatever happens in play."""

from collections.abc import Collection, Iterable, Iterator

from games.workbook.formulas.checking import HOLDERS
from games.workbook.formulas.glossary import Audience
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.types import SecretRead
from games.workbook.formulas.working import FigureSource
from games.workbook.scenario.records import CONTROL, HALL, OWNER
from games.workbook.scenario.rulebook import Rulebook, Seats


def betrayals(
    book: Rulebook, readings: Iterable[SecretRead], seats: Seats, selves: Collection[str], consequence: str
) -> Iterator[FormulaError]:
    """What these seats might learn and should not. `selves` are the names in scope that each of them belongs to."""
    said = set()
    for reading in {(each.source, each.keys, each.owners, each.whose): each for each in readings}.values():
        for secret, knowers in _knowers(book, reading, selves):
            if knowers is not book.everybody and (blind := seats - knowers - {CONTROL}) and secret not in said:
                said.add(secret)
                first = min(blind - {HALL}, default=HALL)
                who = book.glossary.names[book.glossary.things[first]] if first != HALL else "the hall"
                yield FormulaError(
                    f"This reads {secret}, which {who} may not see{consequence}", reading.text, reading.span
                )
                break


def _knowers(book: Rulebook, reading: SecretRead, selves: Collection[str]) -> Iterator[tuple[str, Seats]]:
    for key in sorted(reading.keys):
        if reading.source in (FigureSource.TRACK, FigureSource.WAS):
            track = book.track[key]
            yield track.name, _among(book, track.seen_by, reading, selves)
            if track.of in book.glossary.groups and reading.whose not in selves:
                yield track.name, book.seats_in((track.of,))
        elif reading.source is FigureSource.GROUP:
            yield f"who is among the {key}", book.seats_in((key,))
        elif reading.source is FigureSource.ORDERS:
            yield f"the orders to {book.glossary.actions[key]}", frozenset()
        elif key in book.item:
            yield f"who holds {book.item[key].name}", _among(book, book.item[key].seen_by, reading, selves)


def _among(book: Rulebook, seen_by: Audience, reading: SecretRead, selves: Collection[str]) -> Seats:
    named = book.seats_in(seen_by)
    if OWNER not in seen_by:
        return named
    if reading.whose in selves:
        return book.everybody
    if len(reading.owners) == 1 and (owner := next(iter(reading.owners))).sort in HOLDERS:
        return named | book.seats_of(owner.key)
    return named
