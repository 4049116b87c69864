"""A unit has one task a turn: a move, a claim, a war or a watch."""

from engine.gametype import Sheet
from engine.models import Order, Team
from engine.refusals import Refusal
from engine.selectors.orders import team_orders
from engine.state import State
from games.gunboat.selectors.claims import open_claims
from mapboard.models import Force
from mapboard.selectors import board


def free_forces(sheet: Sheet) -> list[Force]:
    """The team's units that will be ready in the sheet's turn, and that no other order of that turn names."""
    begun = (Order.Status.UNDER_WAY, Order.Status.DONE)
    orders = [*sheet.waiting, *(o for o in team_orders(sheet.state, sheet.team, sheet.turn) if o.status in begun)]
    busy = {key for order in orders for key in order.details.get("forces", ())}
    own = board.forces_of(sheet.state, sheet.team, building_too=True)
    return [force for force in own if force.key not in busy and force.ready_turn <= sheet.turn]


def require_free(sheet: Sheet, forces: list[Force]) -> None:
    free = free_forces(sheet)
    for force in forces:
        if force.team != sheet.team:
            raise Refusal(f"The {force.name} of {force.team.name} is not yours to send.")
        if force.stage == Force.Stage.GONE:
            raise Refusal(f"The {force.name} no longer exists.")
        if force.ready_turn > sheet.turn:
            raise Refusal(f"The {force.name} is still building.")
        if force not in free:
            raise Refusal(f"The {force.name} already has a task this turn.")


def is_on_active_service(state: State, force: Force) -> bool:
    """Whether a claim or a war that is not yet settled depends on it."""
    return any(force.key in claim.forces for claim in open_claims(state))


def is_still_fighting(state: State, team: Team) -> bool:
    return any(claim.team == team for claim in open_claims(state))
