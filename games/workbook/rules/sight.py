"""Who may see what, as the game now stands. Control is in every answer, and the hall only where everybody is."""

from collections.abc import Iterable

from games.workbook.formulas.working import FigureRead, FigureSource
from games.workbook.formulas.world import Copy, Owner, Sort, Thing
from games.workbook.rules.store import Position, Revealable
from games.workbook.scenario.records import CONTROL, HALL
from games.workbook.scenario.rulebook import Rulebook, Seats

ONLY_CONTROL: Seats = frozenset([CONTROL])


def among(some: Seats, others: Seats) -> Seats:
    """Those in both. Only everybody has the hall, and most rules meet everybody, so that case copies nothing."""
    return others if HALL in some else some if HALL in others else some & others


def holder_of(world: Position, thing: Thing) -> str:
    """A team or a player is its own."""
    if thing.sort is Sort.ITEM:
        copy = world.copy(thing.copy)
        return copy.holder if copy else ""
    return world.holder_of(thing.key) if thing.sort is Sort.PLACE else thing.key


def who_always_sees_track(book: Rulebook, world: Position, key: str, owner: Owner) -> Seats:
    """A copy's tracks would betray the copy, and a group's its members, so those must be in sight as well."""
    track = book.track[key]
    seats = book.seats_with(track.seen_by, holder_of(world, owner[0]) if owner else "")
    if owner and owner[0].copy:
        seats &= _who_sees_thing(book, world, owner[0])
    if track.of in book.glossary.groups:
        seats &= who_sees_group(book, track.of)
    return seats


def who_sees_track(book: Rulebook, world: Position, key: str, owner: Owner) -> Seats:
    seats = who_always_sees_track(book, world, key, owner)
    if seats is book.everybody:
        return seats
    shown = world.revealed(Revealable(track=key)) | world.revealed(Revealable(track=key, owner=owner))
    return seats | shown if shown else seats


def who_sees_copy(book: Rulebook, world: Position, copy: Copy) -> Seats:
    seats, shown = book.seats_with(book.item[copy.key].seen_by, copy.holder), world.revealed(Revealable(copy.id))
    return seats | shown if shown else seats


def who_sees_group(book: Rulebook, group: str) -> Seats:
    return book.seats_in((group,))


def who_may_check(book: Rulebook, world: Position, working: Iterable[FigureRead]) -> Seats:
    """Those who may see every figure that went into a result."""
    seats = book.everybody
    for figure in working:
        if len(seats) == 1:
            break
        seats = among(seats, _who_knows(book, world, figure))
    return seats


def _who_sees_thing(book: Rulebook, world: Position, thing: Thing) -> Seats:
    copy = world.copy(thing.copy)
    return who_sees_copy(book, world, copy) if copy else book.seats_in(book.item[thing.key].seen_by)


def _who_knows(book: Rulebook, world: Position, figure: FigureRead) -> Seats:
    match figure.source:
        case FigureSource.TRACK:
            return who_sees_track(book, world, figure.key, figure.owner)
        case FigureSource.WAS:
            return who_always_sees_track(book, world, figure.key, figure.owner)
        case FigureSource.HAND | FigureSource.COPIES:
            return book.seats_with(book.item[figure.key].seen_by, figure.owner[0].key if figure.owner else "")
        case FigureSource.COPY:
            return _who_sees_thing(book, world, figure.owner[0])
        case FigureSource.GROUP:
            return who_sees_group(book, figure.key)
        case FigureSource.ORDERS:
            return ONLY_CONTROL
    return book.everybody
