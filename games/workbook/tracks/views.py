"""A seat's tracks come in three panels, by who sees them: all, a table, a player."""

from collections.abc import Iterable

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.feature import EVERY_ROLE, PLAYERS, TEAMS_ONLY, Context, Page, Panel
from engine.refusals import NotFound
from engine.store.state import State
from games.workbook.formulas.glossary import PAIRS
from games.workbook.formulas.world import Owner, Sort
from games.workbook.orders.selectors import committed
from games.workbook.store.seats import book_of, holders_for, name_of, seat_of, team_key_of
from games.workbook.store.standing import Standing, owner_named
from games.workbook.tracks import selectors
from games.workbook.tracks.selectors import Sighting, TrackReading, private_tracks, public_tracks, reading

TILES, TABLES = "workbook/tracks/tiles.html", "workbook/tracks/tables.html"
HEADINGS = {Sort.TEAM: "Teams", Sort.ROLE: "Players", Sort.PLACE: "Places", Sort.ITEM: "Items"}


def _is_own(owner: Owner, seat: str) -> bool:
    return len(owner) == 1 and owner[0].key in holders_for(seat)


def _beyond_the_table(viewer: Viewer) -> list[Sighting]:
    seat = seat_of(viewer)
    shared = set(private_tracks(viewer.state, team_key_of(seat)))
    return [each for each in private_tracks(viewer.state, seat) if each not in shared]


def _after_paying(shown: TrackReading, due: int) -> str:
    if not due or shown.value is None:
        return ""
    left, least = shown.value - due, shown.track.min or 0
    return f"{left:,} after sealed orders" if left >= least else f"{least - left:,} short for sealed orders"


def _tiles(state: State, heading: str, seen: Iterable[Sighting], note: str = "", *, payer: str = "") -> Context:
    """Each with what will be left of it, so far as the seat `payer` knows."""
    order = {key: place for place, key in enumerate(book_of(state).track)}
    readings = [reading(state, *each) for each in sorted(seen, key=lambda each: order[each[0]])]
    due = committed(Standing(state), payer) if payer and readings else {}
    tiles = [(each, _after_paying(each, due.get((each.track.key, each.owner), 0))) for each in readings]
    return {"heading": heading, "note": note, "tiles": tiles}


def world_tracks(viewer: Viewer) -> Context:
    return _tiles(viewer.state, "The world", (each for each in public_tracks(viewer.state) if not each[1]))


def team_tracks(viewer: Viewer) -> Context:
    """For Control, the world's hidden tracks. Team-mates share the figures, but not what they know to be sealed."""
    state, seat = viewer.state, team_key_of(seat_of(viewer))
    seen = [each for each in public_tracks(state) if _is_own(each[1], seat)]
    seen += [each for each in private_tracks(state, seat) if not each[1] or _is_own(each[1], seat)]
    heading = "Hidden from the hall" if viewer.is_control else name_of(book_of(state), seat)
    return _tiles(state, heading, seen, payer=seat_of(viewer))


def own_tracks(viewer: Viewer) -> Context:
    state, seat = viewer.state, seat_of(viewer)
    if seat == team_key_of(seat):
        return {}
    shared = (*public_tracks(state), *private_tracks(state, team_key_of(seat)))
    seen = [each for each in shared if len(each[1]) == 1 and each[1][0].key == seat]
    hidden = [each for each in _beyond_the_table(viewer) if not each[1] or _is_own(each[1], seat)]
    note = "Your table does not see these" if hidden and not seen else ""
    return _tiles(state, "Yours", seen + hidden, note, payer=seat)


def _tables(state: State, name: str, note: str, seen: Iterable[Sighting]) -> Context:
    """One for each sort of owner, and one for each track of pairs."""
    book, world, found = book_of(state), Standing(state), dict[str, dict[str, dict[str, TrackReading]]]()
    names: dict[str, str] = {}
    for key, owner in (each for each in seen if each[1]):
        track, first = book.track[key], owner[0]
        heading, column = (track.name, owner[1].key) if track.of == PAIRS else (HEADINGS[first.sort], key)
        row = first.copy or first.key
        names[column] = book.glossary.name(owner[1]) if track.of == PAIRS else track.name
        names[row] = book.glossary.name(first)
        if first.copy and (copy := world.copy(first.copy)) and copy.holder:
            names[row] += f" ({name_of(book, copy.holder)})"
        found.setdefault(heading, {}).setdefault(row, {})[column] = reading(state, key, owner)
    order = {key: place for place, key in enumerate((*book.track, *book.glossary.things))}
    tables = []
    for heading in sorted(found, key=lambda heading: heading != HEADINGS[Sort.TEAM]):
        corner, rows = "", found[heading]
        if heading not in HEADINGS.values() and len(rows) == 1:
            # One team's side of a track of pairs fits a phone when it runs down the page.
            [(whose, cells)] = rows.items()
            corner, rows = f"{names[whose]} towards", {other: {cell.track.key: cell} for other, cell in cells.items()}
            names |= {cell.track.key: heading for cell in cells.values()}
        columns = sorted({column for cells in rows.values() for column in cells}, key=order.__getitem__)
        keys = sorted(rows, key=lambda key: order.get(key, len(order)))
        lines = [(key, state.teams.get(key), names[key], [rows[key].get(each) for each in columns]) for key in keys]
        headings = [names[column] for column in columns]
        tables.append({"heading": heading, "corner": corner, "columns": headings, "rows": lines})
    return {"name": name, "note": note, "tables": tables}


def public_standings(viewer: Viewer) -> Context:
    return _tables(viewer.state, "public", "Everybody sees these", public_tracks(viewer.state))


def team_standings(viewer: Viewer) -> Context:
    seat = seat_of(viewer)
    seen = (each for each in private_tracks(viewer.state, seat) if not _is_own(each[1], seat))
    return _tables(viewer.state, "team", "Not public" if viewer.is_control else "Your team sees these", seen)


def own_standings(viewer: Viewer) -> Context:
    seen = (each for each in _beyond_the_table(viewer) if not _is_own(each[1], seat_of(viewer)))
    return _tables(viewer.state, "own", "Your table does not see these", seen)


def card(viewer: Viewer, request: HttpRequest) -> Context:
    return explained(viewer, request.GET.get("track", ""), request.GET.get("of", ""))


def explained(viewer: Viewer, key: str, of: str) -> Context:
    state = viewer.state
    owner = owner_named(book_of(state), Standing(state), of)
    if owner is None or len(owner) > 2 or not selectors.can_see(viewer, key, owner):
        raise NotFound("You can see no such track.")
    formula, working = selectors.worked_out(viewer, key, owner)
    changes = selectors.changes_to(viewer, key, owner)
    return {"reading": reading(state, key, owner), "changes": changes, "formula": formula, "working": working}


PANELS = (
    Panel("world-tracks", TILES, world_tracks, public=True),
    Panel("team-tracks", TILES, team_tracks, PLAYERS, personal=True),
    Panel("own-tracks", TILES, own_tracks, TEAMS_ONLY, personal=True),
    Panel("public-standings", TABLES, public_standings, public=True),
    Panel("team-standings", TABLES, team_standings, PLAYERS),
    Panel("own-standings", TABLES, own_standings, TEAMS_ONLY, personal=True),
)
PAGES = (Page("track", "workbook/tracks/card.html", EVERY_ROLE, context=card),)
