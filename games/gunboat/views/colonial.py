"""The colonial minister's offers."""

from collections.abc import Iterator

from engine.gametype import Sheet
from games.gunboat.selectors.operations import operation_cost
from games.gunboat.services import agents, claims, investment
from games.gunboat.views.offers import Offer, offer, priced
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Status
from mapboard.selectors import board


def colonial_offers(sheet: Sheet, area: Area) -> Iterator[Offer]:
    state, team, here = sheet.state, sheet.team, {"area": area}
    own, involved = area.holder == team, bool(board.involvement(state, area, team))
    if area.is_sea or (not own and area.status in (Status.HOME, Status.POSSESSION)):
        return
    if not own and not involved:
        about = "Opens an Involvement, and tells you the area's values."
        yield offer(sheet, agents.SEND, "Send an Agent", about, here, topic="involvement")
    gain = "Adds 1 to its value from next turn." if own else "Pays you £1M a turn from next turn."
    yield offer(sheet, investment.PLACE, "Invest", gain, here, topic="investment")
    if area.holder is None:
        about = "By politics. You pay only if it succeeds; failure makes the area Hostile."
        yield offer(sheet, claims.KINDS[Status.PROTECTORATE], "Seek a Protectorate", about, here, topic="protectorate")
    if area.holder is None or (own and area.status == Status.PROTECTORATE):
        free = sorted(claims.free_forces(sheet, area), key=lambda force: _fitness(sheet, force, area))
        units = priced(free, lambda force: operation_cost(state, force, area))
        about = "By force, turning out all other powers. Failure costs 2 Domestic Support."
        values = {"area": area, "forces": free[:1]}
        yield offer(
            sheet, claims.KINDS[Status.POSSESSION], "Take Possession", about, values, units=units, topic="possession"
        )


def _fitness(sheet: Sheet, force: Force, area: Area) -> tuple[int, bool]:
    """Expeditions first, and of those the nearest."""
    preferred = [ForceKind.EXPEDITION, ForceKind.CRUISER, ForceKind.ARMY]
    rank = preferred.index(force.type) if force.type in preferred else len(preferred)
    return rank, force.area not in board.neighbours(sheet.state, area)
