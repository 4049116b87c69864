"""What a team is offered when it taps an area: each order with its price and odds, or the reason it must wait."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest

from engine.audience import Viewer
from engine.gametype import Context, Quote, Sheet, game_type_of
from engine.refusals import Refusal
from engine.rules.dice import Threshold
from engine.selectors.orders import open_sheet
from engine.services.orders import require_open
from games.gunboat.models import Split
from games.gunboat.selectors.claims import claim_test
from games.gunboat.selectors.income import foreign_units
from games.gunboat.selectors.operations import operation_cost
from games.gunboat.selectors.rulebook import prices
from games.gunboat.selectors.sheet import purse_of
from games.gunboat.services import agents, claims, investment, purchases, works
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Status, WorkKind
from mapboard.selectors import board
from mapboard.selectors.survey import survey
from mapboard.views import area_named

ABOUT_FORCES = {
    ForceKind.ARMY: "For war with a great power. Ready this turn.",
    ForceKind.EXPEDITION: "For colonial campaigns anywhere. Ready this turn.",
    ForceKind.CRUISER: "Needs no coal, and can land a party. Ready this turn.",
    ForceKind.WARSHIP: "Commands a sea, if it has coal there. Ready next turn.",
    ForceKind.DREADNOUGHT: "The last word in a sea battle. Ready next turn.",
    ForceKind.SUBMARINE: "Hinders troops at sea. Ready next turn.",
}


@dataclass
class Offer:
    action: str
    title: str
    about: str
    inputs: dict[str, str]
    icon: str = ""
    quote: Quote | None = None
    reason: str = ""
    test: Threshold | None = None
    forces: list[tuple[Force, int, bool]] = field(default_factory=list)


def offer(sheet: Sheet, action: str, title: str, about: str, *, icon: str = "", **values: Any) -> Offer:
    """Asks the very function that will judge the order, so that the page and the rules cannot disagree."""
    kind = game_type_of(sheet.state.game).order_kinds[action]
    inputs = kind.form(None, sheet.state).as_json(values)
    made = Offer(action, title, about, {name: key for name, key in inputs.items() if isinstance(key, str)}, icon)
    try:
        require_open(sheet.state, kind.lock)
        made.quote = kind.quote(sheet, **values)
    except Refusal as refusal:
        made.reason = refusal.message
    return made


def area_card(viewer: Viewer, request: HttpRequest) -> Context:
    area = area_named(viewer, request.GET.get("key", ""))
    if viewer.team is None:
        return {"key": area.key}
    sheet = open_sheet(viewer.state, viewer.team)
    offers = [*_colonial_offers(sheet, area), *_building_offers(sheet, area)]
    return {
        "key": area.key,
        "offers": sorted(offers, key=lambda made: made.quote is None),
        "turn": sheet.turn,
        "purse": purse_of(viewer),
        "split": _split(sheet, area),
        **_protector(sheet, area),
    }


def area_facts(viewer: Viewer, key: str) -> Context:
    area = area_named(viewer, key)
    stacks: dict[Any, list[Force]] = {}
    for force in board.forces_in(viewer.state, area):
        stacks.setdefault(force.team, []).append(force)
    return {"area": survey(viewer, area), "stacks": [(team, board.in_words(own)) for team, own in stacks.items()]}


def possession_odds(viewer: Viewer, request: HttpRequest) -> Context:
    """The price and odds again, as forces are ticked."""
    sheet, area = open_sheet(viewer.state, viewer.own_team), area_named(viewer, request.GET.get("area", ""))
    ticked = request.GET.getlist("forces")
    forces = [force for force in claims.free_forces(sheet, area) if force.key in ticked]
    return {"offer": _possession(sheet, area, forces), "purse": purse_of(viewer)}


def purchase_card(viewer: Viewer, request: HttpRequest) -> Context:
    state, sheet = viewer.state, open_sheet(viewer.state, viewer.own_team)
    offers = []
    for kind in ForceKind:
        places = purchases.places_for(state, sheet.team, kind, sheet.turn)
        made = _force_offer(sheet, kind, places[0] if places else state.rows(Area)[0])
        made.inputs.pop("area")
        offers.append((made, places))
    return {"offers": offers, "turn": sheet.turn, "purse": purse_of(viewer)}


def _colonial_offers(sheet: Sheet, area: Area) -> Iterator[Offer]:
    state, team = sheet.state, sheet.team
    own, involved = area.holder == team, bool(board.involvement(state, area, team))
    if area.is_sea or (not own and area.status in (Status.HOME, Status.POSSESSION)):
        return
    if not own and not involved:
        yield offer(
            sheet, agents.SEND, "Send an Agent", "Opens an Involvement, and tells you the area's values.", area=area
        )
    gain = "Adds 1 to its value from next turn." if own else "Pays you £1M a turn from next turn."
    yield offer(sheet, investment.PLACE, "Invest", gain, area=area)
    if area.holder is None:
        about = "By politics. You pay only if it succeeds; failure makes the area Hostile."
        made = offer(sheet, claims.KINDS[Status.PROTECTORATE], "Seek a Protectorate", about, area=area)
        if made.quote:
            ordered = len(sheet.others(investment.PLACE, area=area.key))
            made.test = claim_test(state, team, area, Status.PROTECTORATE, more_units=ordered)
        yield made
    if area.holder is None or (own and area.status == Status.PROTECTORATE):
        free = sorted(claims.free_forces(sheet, area), key=lambda force: _fitness(sheet, force, area))
        made = _possession(sheet, area, free[:1])
        made.forces = [(force, operation_cost(state, force, area), force == free[0]) for force in free]
        yield made


def _possession(sheet: Sheet, area: Area, forces: list[Force]) -> Offer:
    about = "By force, turning out all other powers. Failure costs 2 Domestic Support."
    made = offer(sheet, claims.KINDS[Status.POSSESSION], "Take Possession", about, area=area, forces=forces)
    if made.quote:
        made.test = claim_test(sheet.state, sheet.team, area, Status.POSSESSION, forces)
    return made


def _fitness(sheet: Sheet, force: Force, area: Area) -> tuple[int, bool, int]:
    """Expeditions first, and of those the nearest."""
    preferred = [ForceKind.EXPEDITION, ForceKind.CRUISER, ForceKind.ARMY]
    rank = preferred.index(force.type) if force.type in preferred else len(preferred)
    return rank, force.area not in board.neighbours(sheet.state, area), operation_cost(sheet.state, force, area)


def _building_offers(sheet: Sheet, area: Area) -> Iterator[Offer]:
    state = sheet.state
    for kind in ForceKind:
        if kind not in purchases.AWAITING_INVENTION and area in purchases.places_for(
            state, sheet.team, kind, sheet.turn
        ):
            yield _force_offer(sheet, kind, area)
    if area.holder == sheet.team and board.seas_beside(state, area):
        yield _work_offer(sheet, WorkKind.COALING_STATION, area, "Coals your fleets in the seas beside it, at once.")
        if area.status == Status.HOME:
            yield _work_offer(sheet, WorkKind.SHIPYARD, area, "Builds one ship unit a turn, from next turn.")


def _force_offer(sheet: Sheet, kind: ForceKind, area: Area) -> Offer:
    about = f"{ABOUT_FORCES[kind]} Upkeep £{prices(sheet.state).force(kind).upkeep}M."
    return offer(sheet, purchases.BUY, kind.label, about, icon=kind, kind=kind, area=area)


def _work_offer(sheet: Sheet, kind: WorkKind, area: Area, about: str) -> Offer:
    about = f"{about} Upkeep £{prices(sheet.state).work(kind).upkeep}M."
    return offer(sheet, works.BUILD, kind.label, about, icon=kind, kind=kind, area=area)


def _protector(sheet: Sheet, area: Area) -> Context:
    if area.holder != sheet.team or area.status != Status.PROTECTORATE:
        return {}
    guests = [row.team for row in board.involvements(sheet.state, area)]
    others = [team for team in sheet.state.teams.values() if team != sheet.team and team not in guests]
    return {"guests": guests, "strangers": [team for team in others if not board.consent(sheet.state, area, team)]}


def _split(sheet: Sheet, area: Area) -> Context | None:
    state, units = sheet.state, foreign_units(sheet.state, area)
    if sheet.team.code not in units or len(units) < 2 or units.total() <= area.maximum:
        return None
    splits = state.grouped(Split, "area_id", area.id)
    latest = max(splits, key=lambda split: split.version).shares if splits else {}
    return {
        "maximum": area.maximum,
        "investors": [(state.teams[code], count, latest.get(code, 0)) for code, count in units.items()],
        "agreed": [split.team.name for split in splits if split.shares == latest],
    }
