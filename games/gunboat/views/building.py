"""What a team can buy and build, and its list of forces."""

from collections.abc import Iterator

from django.http import HttpRequest

from engine.audience import Viewer
from engine.gametype import TEAMS_ONLY, Context, Page, Panel, Sheet
from engine.selectors.clock import date_of
from engine.selectors.orders import open_sheet
from engine.wording import money
from games.gunboat.selectors.rulebook import prices
from games.gunboat.selectors.sheet import purse_of
from games.gunboat.selectors.shipbuilding import is_announced
from games.gunboat.services import purchases, works
from games.gunboat.views.offers import Offer, Select, offer
from mapboard.models import Area
from mapboard.rules.kinds import ForceKind, Status, WorkKind
from mapboard.selectors import board

ABOUT_FORCES = {
    ForceKind.ARMY: "For war with a great power. Ready this turn.",
    ForceKind.EXPEDITION: "For colonial campaigns anywhere. Ready this turn.",
    ForceKind.CRUISER: "Needs no coal, and can land a party. Ready this turn.",
    ForceKind.WARSHIP: "Commands a sea, if it has coal there. Ready next turn.",
    ForceKind.DREADNOUGHT: "The last word in a sea battle. Ready next turn.",
    ForceKind.SUBMARINE: "Hinders troops at sea. Ready next turn.",
}


def building_offers(sheet: Sheet, area: Area) -> Iterator[Offer]:
    state = sheet.state
    for kind in ForceKind:
        places = purchases.places_for(state, sheet.team, kind, sheet.turn)
        if is_announced(state, sheet.team, kind) and area in places:
            yield _force_offer(sheet, kind, area)
    if area.holder == sheet.team and board.seas_beside(state, area):
        yield _work_offer(sheet, WorkKind.COALING_STATION, area, "Coals your fleets in the seas beside it, at once.")
        if area.status == Status.HOME:
            yield _work_offer(sheet, WorkKind.SHIPYARD, area, "Builds one ship unit a turn, from next turn.")


def purchase_card(viewer: Viewer, request: HttpRequest) -> Context:
    state, sheet = viewer.state, open_sheet(viewer.state, viewer.own_team)
    offers = []
    for kind in ForceKind:
        places = purchases.places_for(state, sheet.team, kind, sheet.turn)
        where = Select("area", "To appear in", [(place.key, place.name) for place in places])
        offers.append(_force_offer(sheet, kind, places[0] if places else state.rows(Area)[0], where))
    return {"offers": offers, "turn": sheet.turn, "purse": purse_of(viewer)}


def forces(viewer: Viewer) -> Context:
    state, team = viewer.state, viewer.own_team
    own = sorted(board.forces_of(state, team, building_too=True), key=lambda f: (f.type.is_ship, f.kind, f.serial))
    ports = [work for kind in WorkKind if kind.gives_coal for work in board.works_of(state, team, kind)]
    return {
        "forces": [(f, prices(state).force(f.type).upkeep, date_of(state, f.ready_turn)) for f in own],
        "works": [
            (work, prices(state).work(WorkKind(work.kind)).upkeep, work.ready_turn > state.turn) for work in ports
        ],
    }


def _force_offer(sheet: Sheet, kind: ForceKind, area: Area, *selects: Select) -> Offer:
    about = f"{ABOUT_FORCES[kind]} Upkeep {money(prices(sheet.state).force(kind).upkeep)}."
    values = {"kind": kind, "area": area}
    return offer(sheet, purchases.BUY, kind.label, about, values, icon=kind, topic="forces", selects=selects)


def _work_offer(sheet: Sheet, kind: WorkKind, area: Area, about: str) -> Offer:
    about = f"{about} Upkeep {money(prices(sheet.state).work(kind).upkeep)}."
    return offer(sheet, works.BUILD, kind.label, about, {"kind": kind, "area": area}, icon=kind, topic="works")


PANELS = (Panel("forces", "gunboat/panels/forces.html", forces, TEAMS_ONLY),)
PAGES = (
    Page("forces", "gunboat/forces.html", TEAMS_ONLY, "Forces"),
    Page("buy", "gunboat/purchase_card.html", TEAMS_ONLY, context=purchase_card),
)
