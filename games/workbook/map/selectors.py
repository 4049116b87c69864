"""The map as one seat may see it. Who holds a place is public; its tracks and its tokens may not be."""

import zlib
from dataclasses import dataclass

from engine.models import Team
from engine.store.state import State, derived
from games.workbook.formulas.glossary import Track
from games.workbook.formulas.world import Copy, Sort
from games.workbook.items.selectors import Pile, copies_seen, piled
from games.workbook.scenario.records import CONTROL, Place
from games.workbook.store.seats import book_of, name_of, team_key_of
from games.workbook.store.standing import Standing
from games.workbook.tracks.selectors import TrackReading, private_tracks, public_tracks, reading


@dataclass(frozen=True)
class PlaceOnMap:
    """`holder` is a seat, and `team` that seat's. `readings` are by their tracks' keys."""

    place: Place
    holder: str
    holder_name: str
    team: Team | None
    readings: dict[str, TrackReading]
    tokens: list[tuple[Pile, Team | None]]


@derived
def sites_seen(state: State, seat: str) -> dict[str, PlaceOnMap]:
    world = Standing(state)
    readings: dict[str, dict[str, TrackReading]] = {}
    for key, owner in (*public_tracks(state), *private_tracks(state, seat)):
        if owner and owner[0].sort is Sort.PLACE:
            readings.setdefault(owner[0].key, {})[key] = reading(state, key, owner)
    copies: dict[str, list[Copy]] = {}
    for copy in copies_seen(state, seat):
        copies.setdefault(copy.at, []).append(copy)

    def site(place: Place) -> PlaceOnMap:
        holder, piles = world.holder_of(place.key), piled(state, copies.get(place.key, []))
        tokens = [(pile, state.teams.get(team_key_of(pile.copies[0].holder))) for pile in piles]
        team = state.teams.get(team_key_of(holder))
        return PlaceOnMap(place, holder, name_of(world.book, holder), team, readings.get(place.key, {}), tokens)

    return {place.key: site(place) for place in world.book.places}


def lenses_of(state: State, seat: str) -> list[Track]:
    """The tracks that this seat sees of any place."""
    seen = {key for site in sites_seen(state, seat).values() for key in site.readings}
    return [track for track in book_of(state).tracks if track.key in seen]


def version_of(state: State, place: str) -> int:
    """It changes with anything that Control's form for the place can set."""
    site = sites_seen(state, CONTROL)[place]
    figures = sorted((key, each.value) for key, each in site.readings.items() if not each.track.formula)
    return zlib.crc32(repr((site.holder, figures)).encode()) >> 1
