from collections.abc import Iterator
from urllib.parse import urlencode

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.feature import EVERY_ROLE, Context, Page, Panel, SearchResult
from engine.refusals import NotFound
from games.workbook.formulas.working import shown
from games.workbook.map.selectors import PlaceOnMap, lenses_of, sites_seen, version_of
from games.workbook.store.seats import book_of, name_of, seat_of
from mapboard.rules.plates import PLATE


def _drawn(site: PlaceOnMap) -> Context:
    tokens = [
        {"id": pile.copies[0].id, "count": len(pile.copies), "name": pile.item.name, "picture": pile.picture}
        | ({"holder": pile.holder, "colour": team.colour} if team else {})
        for pile, team in site.tokens
    ]
    figures = {key: each.value for key, each in site.readings.items() if each.value is not None}
    return {"key": site.place.key, "colour": site.team and site.team.colour, "figures": figures, "tokens": tokens}


def position(viewer: Viewer) -> Context:
    """What static/workbook/map draws, by the keys of the plate's areas."""
    state, seat = viewer.state, seat_of(viewer)
    own_map = book_of(state).own_map
    data = {
        "plate": own_map and f"/maps/{own_map}/{PLATE}",
        "places": {site.place.area: _drawn(site) for site in sites_seen(state, seat).values()},
        "tracks": [{"key": each.key, "least": each.min, "most": each.max} for each in lenses_of(state, seat)],
    }
    return {"data": data}


def lenses(viewer: Viewer) -> Context:
    state, seat = viewer.state, seat_of(viewer)
    holders = {site.team.code: site.team for site in sites_seen(state, seat).values() if site.team}
    holders |= {team.code: team for site in sites_seen(state, seat).values() for _, team in site.tokens if team}
    return {"lenses": lenses_of(state, seat), "teams": [team for code, team in state.teams.items() if code in holders]}


def table(viewer: Viewer) -> Context:
    state, seat = viewer.state, seat_of(viewer)
    tracks = lenses_of(state, seat)
    rows = [(site, [site.readings.get(each.key) for each in tracks]) for site in sites_seen(state, seat).values()]
    return {"tracks": tracks, "rows": rows}


def place(viewer: Viewer, key: str) -> Context:
    state, book = viewer.state, book_of(viewer.state)
    sites = sites_seen(state, seat_of(viewer))
    if (site := sites.get(key)) is None:
        raise NotFound("There is no such place in this game.")
    fixed = ((name, value) for name, value in site.place.figures.items() if name not in book.track)
    context: Context = {
        "site": site,
        "readings": [site.readings[key] for key in book.track if key in site.readings],
        "figures": [(name.replace("_", " ").capitalize(), shown(book.glossary, value)) for name, value in fixed],
        "neighbours": [sites[other].place for other in site.place.next_to],
    }
    if not viewer.is_control:
        return context
    return context | {
        "version": version_of(state, key),
        "holders": [(each.key, each.name) for each in book.teams],
        "players": [(each.seat, name_of(book, each.seat)) for each in book.roles],
        "places": sorted(book.places, key=lambda each: each.name),
        "items": sorted(book.items, key=lambda each: not any(lot.at for lot in each.lots)),
    }


def _asked_for(viewer: Viewer, request: HttpRequest) -> Context:
    if (key := request.GET.get("key", "")) not in sites_seen(viewer.state, seat_of(viewer)):
        raise NotFound("There is no such place in this game.")
    return {"key": key}


def found(viewer: Viewer) -> Iterator[SearchResult]:
    for each in book_of(viewer.state).places:
        yield SearchResult(each.name, "Place", f"map?{urlencode({'place': each.key})}")


PANELS = (
    Panel("map-position", "mapboard/panels/data.html", position, personal=True),
    Panel("map-lenses", "workbook/map/lenses.html", lenses, personal=True),
    Panel("map-legend", "workbook/map/legend.html", lenses, public=True),
    Panel("map-table", "workbook/map/table.html", table, personal=True),
    Panel("place", "workbook/map/place.html", place, has_subject=True, personal=True),
)
PAGES = (
    Page("map", "workbook/map/page.html", EVERY_ROLE, "Map", tab_for=lambda viewer: bool(book_of(viewer.state).places)),
    Page("place", "workbook/map/chosen.html", EVERY_ROLE, context=_asked_for),
)
