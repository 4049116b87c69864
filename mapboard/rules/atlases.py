"""Which shapes of a GeoJSON file make which place. An atlas has shapes with no name, and many with the same."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count

from engine.tables.cells import LONGEST_KEY
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import LONGEST_TEXT
from mapboard.rules.geojson import GeoFeature
from mapboard.rules.maps import MAX_AREAS
from mapboard.rules.topology import Place, PlaceKind

WATERS = ("sea", "ocean", "water")
NAMED_BY = ("key", "name", "id")
# Where no shape has a name or a key, the first of these properties that any has.
OTHER_NAMES = ("nameen", "namelong", "admin", "country", "cntryname", "shapename", "title", "label")

# Each place's shapes, by its key. The scenery's are under None.
Drawn = dict[str | None, list[GeoFeature]]


def places_among(features: Sequence[GeoFeature]) -> tuple[dict[str, Place], Drawn]:
    """With no places table, the shapes that have one name or one key make one place, and the nameless are scenery."""
    found = _places_of(features)
    if not (places := {place.key: place for place in found if place}):
        given = ", ".join(dict.fromkeys(name for feature in features for name in feature.properties))
        raise Unreadable(f"No shape of the map has a name property. They have: {shortened(given) or 'none at all'}.")
    return places, _gathered(features, (place.key if place else None for place in found))


def listed_among(features: Sequence[GeoFeature], places: dict[str, Place]) -> tuple[dict[str, Place], Drawn]:
    """A feature that is no place in the table is scenery."""
    names = Vocabulary("a place", {key: place.name for key, place in places.items()})
    keys = [_key_of(feature, names) for feature in features]
    # A table that was written out from these shapes has the keys that were made up for them.
    if missing := places.keys() - keys:
        with suppress(Unreadable):
            made = [place.key if place else None for place in _places_of(features)]
            keys = [own if own in missing else key for key, own in zip(keys, made, strict=True)]
    return places, _gathered(features, keys)


def _gathered(features: Sequence[GeoFeature], keys: Iterable[str | None]) -> Drawn:
    """A shape that is drawn twice would cut a hole in itself, and a nameless sea would be drawn as land."""
    drawn: dict[str | None, dict[Hashable, GeoFeature]] = {}
    for feature, key in zip(features, keys, strict=True):
        if key or fold(feature.properties.get("kind", "")) not in WATERS:
            drawn.setdefault(key, {}).setdefault(frozenset(map(frozenset, feature.rings)), feature)
    return {key: list(shapes.values()) for key, shapes in drawn.items()}


def _places_of(features: Sequence[GeoFeature]) -> list[Place | None]:
    given = {name for feature in features for name, value in feature.properties.items() if value}
    called = next((each for each in OTHER_NAMES if each in given and given.isdisjoint(["name", "key"])), "name")
    places: dict[str, Place] = {}
    known: dict[Hashable, Place] = {}
    found: list[Place | None] = []
    for feature in features:
        own_key = feature.properties.get("key", "")
        if not (name := feature.properties.get(called) or own_key):
            found.append(None)
            continue
        place = _place_of(feature, name)
        same = (own_key.casefold(), _gist(name), place.kind)
        if same not in known:
            if (other := places.get(place.key)) and (_gist(other.name), other.kind) == same[1:]:
                known[same] = other
            elif other and own_key:
                raise Unreadable(f"Feature {feature.number} of the map, {name}, has the key of another: {place.key}.")
            else:
                key = _unused(place.key, places)
                known[same] = places[key] = Place(key, name, place.kind, place.region)
        if len(places) > MAX_AREAS:
            raise Unreadable(f"The map has more shapes than the limit of {MAX_AREAS:,} areas.")
        found.append(known[same])
    return found


def _gist(name: str) -> Hashable:
    """Spaces and punctuation do not tell two names apart, unless among figures: Sector 1-12 is not Sector 11-2."""
    return fold(name) or name, *re.findall(r"(?<!\w)-\d+|\d+", name)


def _place_of(feature: GeoFeature, name: str) -> Place:
    given = feature.properties
    if len(name) > LONGEST_TEXT:
        raise Unreadable(f"The name of feature {feature.number} of the map has more than {LONGEST_TEXT} letters.")
    letters = unicodedata.normalize("NFKD", given.get("key") or name).encode("ascii", "ignore").decode().lower()
    key = re.sub(r"[^a-z0-9_-]+", "_", letters).strip("_-")
    if not key[:1].isalpha():
        key = f"area_{key or feature.number}"
    kind = fold(given.get("kind", ""))
    if kind not in ("", "land", *WATERS):
        raise Unreadable(f"The kind of feature {feature.number} of the map, {name}, must be land or sea.")
    region = given.get("region", "")[:LONGEST_TEXT]
    return Place(key[:LONGEST_KEY], name, PlaceKind.SEA if kind in WATERS else PlaceKind.LAND, region)


def _unused(key: str, taken: Mapping[str, Place]) -> str:
    numbered = (f"{key[: LONGEST_KEY - 5]}_{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if key in taken else key


def _key_of(feature: GeoFeature, names: Vocabulary[str]) -> str | None:
    for spelling in (feature.properties.get(each, "") for each in NAMED_BY):
        with suppress(Unreadable):
            if names.knows(spelling):
                return names.find(spelling)
    return None
