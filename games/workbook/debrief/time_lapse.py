"""The map turn by turn, as plain SVG: who held each place, and the tokens that everybody could see."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from engine.core.feature import Context
from engine.models import Team
from engine.store.state import State, derived
from engine.web.colours import legible_on
from engine.wording import listed
from features.debrief.story import Frame
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.seats import book_of, team_key_of
from games.workbook.store.snapshots import Snapshot, StoredPile, snapshots
from games.workbook.store.standing import Standing
from mapboard.rules.engraving import PAPER, Engraving, View, wash
from mapboard.rules.plates import PICTURE, PLATE
from teams.files import served_at

# In thousandths of the map's width. They come to 12 px at the least width in record.css.
LETTERS = 19
LETTER_WIDTH, TOKEN_HEIGHT, HOLDERS_WASH = 0.64, 1.5, 0.6
# Past these, a place's tokens or the whole map's are drawn as counts, one for each team.
MOST_AT_A_PLACE, MOST_IN_FULL = 3, 16
MOST_LISTED = 4


@dataclass(frozen=True)
class Plate:
    """`stands` are the middles of each area's tokens."""

    engraving: Engraving
    view: View
    stands: Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Token:
    words: str
    colour: str
    ink: str
    x: int
    y: int
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class MapPicture:
    """A sea or a speck of land has no outline to colour, and has a dot instead."""

    washes: list[tuple[str, str]]
    dots: list[tuple[int, int, str]]
    tokens: list[Token]


def turns(state: State) -> list[int]:
    return list(_snapshots(state))


def outlines(state: State) -> Context:
    if not (book := book_of(state)).own_map:
        return {}
    plate, kept = _plate(book.own_map), _snapshots(state).values()
    codes = {team_key_of(seat) for each in kept for seat in each["holders"].values()}
    codes |= {team_key_of(pile["holder"]) for each in kept for pile in each["tokens"]}
    legend = [team for code, team in state.teams.items() if code in codes]
    return {"engraving": plate.engraving, "view": plate.view, "legend": legend}


def frames(state: State) -> list[Frame]:
    kept = list(_snapshots(state).items())
    return [
        Frame(turn, _picture(state, after), list(_changes(state, before, after)))
        for (_, before), (turn, after) in pairwise([*kept[:1], *kept])
    ]


@derived
def _snapshots(state: State) -> dict[int, Snapshot]:
    """Without whatever a corrected workbook no longer has."""
    book = book_of(state)
    places = {place.key for place in book.places}
    return {
        turn: {
            "holders": {key: holder for key, holder in each["holders"].items() if key in places},
            "tokens": [pile for pile in each["tokens"] if pile["at"] in places and pile["item"] in book.item],
        }
        for turn, each in (snapshots(Standing(state)) if book.own_map else {}).items()
    }


@lru_cache(maxsize=2)
def _plate(digest: str) -> Plate:
    """Its digest comes from its contents."""
    geometry = json.loads(served_at(f"{digest}/{PLATE}") or b"")
    areas = [area | {"kind": "land"} if area.get("disc") else area for area in geometry["areas"]]
    engraving = Engraving(geometry | {"areas": areas}, served_at(f"{digest}/{PICTURE}") or b"")
    size = engraving.whole({}, LETTERS).size
    lettered = [_for_its_name(area, size, engraving.height) for area in areas]
    view = Engraving(geometry | {"areas": lettered}).whole({area["key"]: area["name"] for area in areas}, LETTERS)
    stands = {area["key"]: (area["anchor"][0], area["anchor"][1] + 2 * size * (not area.get("disc"))) for area in areas}
    return Plate(engraving, view, stands)


def _for_its_name(area: dict[str, Any], size: float, height: int) -> dict[str, Any]:
    """A disc's name stands clear of it and its tokens: below, or at the foot of the map above."""
    if not area.get("disc"):
        return area
    (x, y), lines = area["anchor"], 1 + (" " in area["name"])
    clear = max(area["room"], TOKEN_HEIGHT * size / 2) + (0.1 + lines / 2) * size
    return area | {"anchor": [x, y + clear if y + clear + size < height else y - clear], "room": 5 * size}


def _picture(state: State, snapshot: Snapshot) -> MapPicture:
    book = book_of(state)
    plate, picture = _plate(book.own_map), MapPicture([], [], [])
    engraving, piles = plate.engraving, dict[str, list[StoredPile]]()
    for pile in snapshot["tokens"]:
        piles.setdefault(pile["at"], []).append(pile)
    for place in book.places:
        if team := state.teams.get(team_key_of(snapshot["holders"].get(place.key, ""))):
            if place.area in engraving.lands and place.area not in engraving.discs:
                picture.washes.append((place.area, wash(team.colour, HOLDERS_WASH)))
            else:
                x, y = engraving.anchors[place.area]
                picture.dots.append((x, y, wash(team.colour, HOLDERS_WASH)))
        if there := piles.get(place.key):
            in_full = len(there) <= MOST_AT_A_PLACE and len(snapshot["tokens"]) <= MOST_IN_FULL
            picture.tokens.extend(_tokens(state, plate, place.area, there, in_full=in_full))
    return picture


def _tokens(state: State, plate: Plate, area: str, piles: Sequence[StoredPile], *, in_full: bool) -> Iterator[Token]:
    """Names stand one over another, and counts side by side."""
    counts: dict[str, int] = {}
    for pile in piles:
        counts[team_key_of(pile["holder"])] = counts.get(team_key_of(pile["holder"]), 0) + pile["count"]
    named = [(team_key_of(pile["holder"]), _pile_in_words(book_of(state), pile)) for pile in piles]
    shown = named if in_full else [(code, str(count)) for code, count in counts.items()]
    (middle, level), size = plate.stands[area], plate.view.size
    height = TOKEN_HEIGHT * size
    for number, (code, words) in enumerate(shown):
        colour, offset = state.teams[code].colour if code in state.teams else PAPER, number - (len(shown) - 1) / 2
        width = max(height, (len(words) * LETTER_WIDTH + 0.9) * size)
        x, y = (middle, level + offset * height) if in_full else (middle + offset * height * 1.2, level)
        x, y = _within(x, width, plate.engraving.width), _within(y, height, plate.engraving.height)
        box = x, y + 0.35 * size, x - width / 2, y - height / 2, width, height
        yield Token(words, colour, legible_on(colour), *map(round, box))


def _within(middle: float, length: float, most: int) -> float:
    return min(max(middle, length / 2), most - length / 2)


def _pile_in_words(book: Rulebook, pile: StoredPile) -> str:
    return book.item[pile["item"]].name + f" × {pile['count']}" * (pile["count"] > 1)


def _changes(state: State, before: Snapshot, after: Snapshot) -> Iterator[tuple[Team, str]]:
    book = book_of(state)
    names = {place.key: place.name for place in book.places}
    stood = {frozenset(pile.items()) for pile in before["tokens"]}
    arrived = [pile for pile in after["tokens"] if frozenset(pile.items()) not in stood]
    for code, team in state.teams.items():
        was, now = ({k for k, seat in each["holders"].items() if team_key_of(seat) == code} for each in (before, after))
        moved = (pile for pile in arrived if team_key_of(pile["holder"]) == code)
        deeds = {
            "gains": [name for key, name in names.items() if key in now and key not in was],
            "loses": [name for key, name in names.items() if key in was and key not in now],
            "now has": [f"{_pile_in_words(book, pile)} at {names[pile['at']]}" for pile in moved],
        }
        if said := [f"{verb} {_some(things)}" for verb, things in deeds.items() if things]:
            yield team, "; ".join(said)


def _some(things: Sequence[str]) -> str:
    more = len(things) - MOST_LISTED
    return listed([*things[:MOST_LISTED], f"{more} more"] if more > 1 else things)
