"""The Colonial Office explores, claims where the odds are good, and puts down revolts."""

from collections.abc import Sequence

from games.gunboat.caretaker.cabinet import Cabinet, within
from games.gunboat.claims import services as claims
from games.gunboat.claims.rules import MOOD_FACTORS
from games.gunboat.claims.selectors import assault_test, bid_test, column_of
from games.gunboat.colonies import agents
from games.gunboat.diplomacy.relations import allies_of, warning_for_war
from games.gunboat.forces import moves
from games.gunboat.forces.purchases import BUY
from games.gunboat.missions.claims import open_claims
from games.gunboat.missions.selectors import forces_on, staying
from games.gunboat.models import Claim
from games.gunboat.rulebook.strength import is_sufficient_force
from games.gunboat.war import interventions
from games.gunboat.war.rules.clashes import ColonialClash, Column, clash_test
from mapboard.models import Area, Force, Involvement
from mapboard.rules.kinds import ForceKind
from mapboard.selectors import board

GOOD_ENOUGH = 0.9
# The best that it can hope to add to a roll, and so the hardest area that is worth courting.
HARDEST = 9
# How hard it takes an area to be when it knows nothing of the neighbourhood.
USUAL_DIFFICULTY = 6
FAR_SHORES = 8
LARGEST_PARTY = 7
LANDING_PARTY = (ForceKind.EXPEDITION, ForceKind.CRUISER)


def ask_for_funds(cabinet: Cabinet) -> None:
    """For the claims and revolts of step 9, but not all of a full purse."""
    funds = cabinet.funds
    most, wanted = min(funds, max(4, funds * 2 // 3)), 5 * sum(area.in_revolt for area in cabinet.colonies)
    for area in _claimable(cabinet):
        if wanted < most:
            wanted += _estimate(cabinet, area)
    cabinet.kept_back += max(0, min(wanted, most))


def raise_expeditions(cabinet: Cabinet) -> None:
    revolts = sum(area.in_revolt for area in cabinet.colonies)
    wanted = 1 + cabinet.manner.prefers_force + len(cabinet.colonies) // 3 + bool(_prospects(cabinet)) + 2 * revolts
    upkeep = cabinet.prices.expedition.upkeep
    for home in board.homeland(cabinet.state, cabinet.team)[:1]:
        for _ in range(min(1 + bool(revolts), wanted - cabinet.count(ForceKind.EXPEDITION))):
            if cabinet.can_keep_up(upkeep, urgent=bool(revolts)):
                cabinet.order(BUY, kind=ForceKind.EXPEDITION, area=home, upkeep=upkeep)


def send_agents(cabinet: Cabinet) -> None:
    wanted = cabinet.manner.prospects + cabinet.funds // 10 - len(_prospects(cabinet)) // 2
    if not cabinet.turns_left or wanted <= 0 or cabinet.funds < cabinet.prices.agent:
        return
    lures = {area: _lure(cabinet, area) + 2 * cabinet.hand.luck.random() for area in _in_reach(cabinet)}
    most = min(wanted, max(1, cabinet.funds // (2 * cabinet.prices.agent)))
    for area in sorted(lures, key=lambda area: -lures[area])[:most]:
        if lures[area] > 1:
            cabinet.order(agents.SEND, area=area)


def put_down_revolts(cabinet: Cabinet) -> None:
    """On its last chance it takes worse odds, since the colony is lost otherwise."""
    for area in sorted((area for area in cabinet.colonies if area.in_revolt), key=lambda area: -cabinet.value(area)):
        forces, odds = muster(cabinet, area, cabinet.funds)
        if odds >= (cabinet.manner.assault_odds if area.revolt_since == cabinet.turn else 0.4):
            cabinet.order(claims.SUPPRESSION, area=area, forces=forces)


def press_claims(cabinet: Cabinet) -> None:
    state, manner = cabinet.state, cabinet.manner
    for area in sorted(_claimable(cabinet), key=lambda area: -_worth(cabinet, area)):
        if cabinet.funds < min(cabinet.prices.protectorate.build, cabinet.prices.possession.build):
            return
        gunboat = _gunboat_for(cabinet, area)
        bid = 0.0 if area.in_revolt else float(bid_test(state, cabinet.team, area, more_units=bool(gunboat)).odds)
        forces, odds = muster(cabinet, area, cabinet.funds - cabinet.prices.possession.build)
        others = [row.team for row in board.involvements(state, area) if row.team != cabinet.team]
        offends = bool(others) and (
            cabinet.hand.peaceful or any(one in others for one in allies_of(state, cabinet.team))
        )
        margin = -0.1 if manner.prefers_force else 0.1
        if odds >= manner.assault_odds and not offends and (odds > bid + margin or bid < manner.bid_odds):
            cabinet.order(claims.POSSESSION, area=area, forces=forces)
        elif bid >= manner.bid_odds and cabinet.order(claims.PROTECTORATE, area=area) and gunboat:
            cabinet.order(moves.MOVE, area=gunboat[1], forces=[gunboat[0]])


def face_rivals(cabinet: Cabinet) -> None:
    """It backs down from a clash that it would lose, and opposes a landing that it can beat."""
    state, team = cabinet.state, cabinet.team
    landings: dict[Area, list[Claim]] = {}
    for claim in open_claims(state):
        if claim.by_force:
            landings.setdefault(claim.area, []).append(claim)
    for area, there in landings.items():
        own = next((claim for claim in there if claim.team == team), None)
        rivals = [claim for claim in there if claim.team != team]
        if rivals and own is None and (area.holder == team or board.involvement(state, area, team)):
            _oppose(cabinet, area, rivals)
        elif rivals and own and own.aim == Claim.Aim.POSSESSION and not staying(state, cabinet.turn, team, area):
            odds = _clash_odds(cabinet, area, forces_on(column_of(state, own)), rivals)
            if cabinet.hand.peaceful or odds < cabinet.manner.war_odds - 0.2:
                cabinet.do("claims.back_down", area=area)


def would_accept(cabinet: Cabinet, key: str) -> bool:
    return cabinet.value(board.areas(cabinet.state)[key]) >= cabinet.prices.possession.upkeep


def is_promising(cabinet: Cabinet, area: Area) -> bool:
    """A free country that it knows, wants, and could hope to take."""
    values = cabinet.values(area)
    if area.holder or values is None or _worth(cabinet, area) <= 0 or cabinet.is_off_limits(area):
        return False
    mood = MOOD_FACTORS[board.mood_towards(cabinet.state, area, cabinet.team)]
    return min(values.political, values.defence) - mood <= HARDEST


def muster(cabinet: Cabinet, area: Area, budget: int) -> tuple[list[Force], float]:
    """The smallest force that gives good odds against a known area, or else the best that it can send and pay for."""
    forces: list[Force] = []
    odds = 0.0
    if budget <= 0:
        return forces, odds
    costs = cabinet.priced(_party_for(cabinet, area), claims.landing_cost, area)
    # Garrisons are the last to be called on.
    ranked = sorted(costs, key=lambda force: (costs[force], force.area.standing.is_colony and force.area != area))
    for force in within(budget, {force: costs[force] for force in ranked}):
        if odds < GOOD_ENOUGH:
            forces.append(force)
            odds = float(assault_test(cabinet.state, cabinet.team, area, forces, cabinet.turn).odds)
    return forces, odds


def _party_for(cabinet: Cabinet, area: Area) -> list[Force]:
    """Ships need a coast. Troops need one too, or a way in from the power's own land."""
    around = board.neighbours(cabinet.state, area)
    if any(other.is_sea for other in around):
        return cabinet.nearest(cabinet.idle(*LANDING_PARTY), area, LARGEST_PARTY)
    by_land = any(other.holder == cabinet.team for other in (area, *around))
    return cabinet.nearest(cabinet.idle(ForceKind.EXPEDITION), area, LARGEST_PARTY) if by_land else []


def _prospects(cabinet: Cabinet) -> list[Involvement]:
    own = cabinet.state.grouped(Involvement, "team_id", cabinet.team.id)
    return [row for row in own if is_promising(cabinet, row.area)]


def _claimable(cabinet: Cabinet) -> list[Area]:
    return [row.area for row in _prospects(cabinet) if row.turn < cabinet.turn]


def _estimate(cabinet: Cabinet, area: Area) -> int:
    """What a claim would cost, if it has the means to make one this turn."""
    state, team, manner, prices = cabinet.state, cabinet.team, cabinet.manner, cabinet.prices
    if float(bid_test(state, team, area, more_units=bool(_gunboat_for(cabinet, area))).odds) >= manner.bid_odds:
        return prices.protectorate.build + manner.prefers_force
    party = _party_for(cabinet, area)
    for size in range(1, len(party) + 1):
        if float(assault_test(state, team, area, party[:size], cabinet.turn).odds) >= manner.assault_odds:
            return prices.possession.build + size * prices.expedition.overseas
    return 0


def _worth(cabinet: Cabinet, area: Area) -> float:
    """What it would yield each turn once half developed. A flag on the map is worth something to the bold."""
    values = cabinet.values(area)
    yields = (values.value + values.maximum) / 2 if values else 0
    return yields - cabinet.prices.possession.upkeep + 0.5 * cabinet.manner.prefers_force


def _in_reach(cabinet: Cabinet) -> list[Area]:
    """Free countries beside its land or its ships, or across a sea from them, and a few far shores."""
    state, team = cabinet.state, cabinet.team
    bases = dict.fromkeys([*board.holdings(state, team), *(force.area for force in board.forces_of(state, team))])
    near = dict.fromkeys(other for base in bases for other in board.neighbours(state, base))
    across = [shore for sea in near if sea.is_sea for shore in board.neighbours(state, sea)]
    lands = board.lands(state)
    far = cabinet.hand.luck.sample(lands, min(FAR_SHORES, len(lands)))
    free = (area for area in dict.fromkeys([*near, *across, *far]) if not area.is_sea and area.holder is None)
    return [
        area
        for area in free
        if agents.room_in(state, area) > 0
        and not board.involvement(state, area, team)
        and not cabinet.is_off_limits(area)
    ]


def _lure(cabinet: Cabinet, area: Area) -> float:
    """An unexplored area is judged by those of its neighbours that are known."""
    state, around = cabinet.state, board.neighbours(cabinet.state, area)
    if values := cabinet.values(area):
        difficulty, worth = float(min(values.political, values.defence)), _worth(cabinet, area)
    else:
        known = [min(each.political, each.defence) for other in around if (each := cabinet.values(other))]
        difficulty, worth = (USUAL_DIFFICULTY + sum(known)) / (1 + len(known)), 2.0
    next_door = any(other.holder == cabinet.team for other in around)
    return HARDEST - difficulty + worth / 2 + next_door - len(board.involvements(state, area))


def _gunboat_for(cabinet: Cabinet, area: Area) -> tuple[Force, Area] | None:
    """A cruiser to lie off the coast while the bid is made, if no force is next door already."""
    state = cabinet.state
    beside = (force for other in board.neighbours(state, area) for force in board.forces_in(state, other))
    if any(force.team == cabinet.team for force in beside):
        return None
    for sea in board.seas_beside(state, area)[:1]:
        for cruiser in cabinet.priced(cabinet.nearest(cabinet.idle(ForceKind.CRUISER), sea, 1), moves.price_of, sea):
            return cruiser, sea
    return None


def _oppose(cabinet: Cabinet, area: Area, rivals: list[Claim]) -> None:
    state, team = cabinet.state, cabinet.team
    friends = allies_of(state, team)
    if area.holder != team and (
        cabinet.hand.peaceful or any(each.team in friends or warning_for_war(state, team, each.team) for each in rivals)
    ):
        return
    at_hand = cabinet.priced(cabinet.at_hand(area, *LANDING_PARTY), interventions.intervention_cost, area)
    forces = within(cabinet.funds, at_hand)
    wanted = 0.3 if area.holder == team else cabinet.manner.war_odds - 0.2
    if is_sufficient_force(board.tally(forces)) and _clash_odds(cabinet, area, forces, rivals) >= wanted:
        cabinet.order(interventions.INTERVENE, area=area, forces=forces)


def _clash_odds(cabinet: Cabinet, area: Area, forces: Sequence[Force], rivals: list[Claim]) -> float:
    state = cabinet.state
    own, coastal = Column(board.tally(forces), area.holder == cabinet.team), bool(board.seas_beside(state, area))
    columns = (Column(board.tally(forces_on(column_of(state, rival)))) for rival in rivals)
    return min(float(clash_test(ColonialClash(own, column, coastal)).odds) for column in columns)
