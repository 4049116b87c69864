"""One meeting of a caretaker's ministers: what they know, what they have to spend, and how they give an order."""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Any

from engine.core.caretaker import NAME, Hand
from engine.core.feature import Quote, Sheet
from engine.core.registry import game_type_of
from engine.models import Team
from engine.orders.selectors import kind_of, open_sheet
from engine.orders.services import MOST_PER_TURN
from engine.refusals import Refusal
from engine.store.state import State, derived
from finance.rules import AccountLine, gross_of, net_of
from games.gunboat.caretaker.manners import MANNERS
from games.gunboat.income.selectors import audited_lines
from games.gunboat.missions.deals import BUILD_TO_ORDER
from games.gunboat.missions.tasks import free_forces
from games.gunboat.orders.sheet import purse_of
from games.gunboat.rulebook.selectors import prices
from games.gunboat.scenario.records import Temperament
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind
from mapboard.selectors import board
from mapboard.selectors.survey import Values, values_of
from teams.rules import TeamPost
from teams.selectors import signatories_of
from treaties.rules import Form
from treaties.selectors import duties
from treaties.selectors.treaties import in_force

# However small the power, it wants this much clear each turn.
LEAST_SURPLUS = 3
# It looks for forces in this many of the places around an area, which is all of them on the map of 1876.
HORIZON = 200


class Cabinet:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.state = hand.viewer.state
        self.team = hand.viewer.own_team
        self.turn = self.state.turn
        self.turns_left = self.state.calendar.last_turn - self.turn
        self.manner = MANNERS[Temperament(hand.temperament)]
        self.prices = prices(self.state)
        # What ministers have asked to be kept for later in the turn, and the upkeep that this meeting has taken on.
        self.kept_back = 0
        self.new_upkeep = 0

    @property
    def sheet(self) -> Sheet:
        return open_sheet(self.state, self.team)

    @property
    def has_met(self) -> bool:
        """Whether it has already given its orders for this period's lock."""
        own = (order for order in self.sheet.waiting if order.author == NAME and order.kind != BUILD_TO_ORDER)
        return any(kind_of(self.state, order).lock == self.state.period.lock for order in own)

    @property
    def funds(self) -> int:
        return purse_of(self.hand.viewer).left - self.kept_back

    @cached_property
    def forecast(self) -> list[AccountLine]:
        return audited_lines(self.state, self.team, self.turn + 1)

    @property
    def surplus(self) -> int:
        return net_of(self.forecast) - self.new_upkeep

    def can_keep_up(self, upkeep: int, *, urgent: bool = False) -> bool:
        wanted = 0 if urgent else gross_of(self.forecast) * self.manner.thrift
        return self.surplus - upkeep >= max(LEAST_SURPLUS, wanted)

    @cached_property
    def colonies(self) -> list[Area]:
        return [area for area in board.holdings(self.state, self.team) if area.standing.is_colony]

    @property
    def signatory(self) -> TeamPost:
        return next((office.kind for office in signatories_of(self.state, self.team)), TeamPost.HEAD_OF_STATE)

    def values(self, area: Area) -> Values | None:
        return values_of(self.hand.viewer, area)

    def value(self, area: Area) -> int:
        return values.value if (values := self.values(area)) else 0

    def count(self, *kinds: ForceKind, of: Team | None = None) -> int:
        return sum(force.kind in kinds for force in board.forces_of(self.state, of or self.team, building_too=True))

    def idle(self, *kinds: ForceKind) -> list[Force]:
        return [force for force in _free(self.state, self.team) if force.kind in kinds]

    def at_hand(self, area: Area, *kinds: ForceKind) -> list[Force]:
        """Those that are idle in or next to a place."""
        near = {area, *board.neighbours(self.state, area)}
        return [force for force in _free(self.state, self.team) if force.kind in kinds and force.area in near]

    def nearest(self, forces: Iterable[Force], area: Area, most: int) -> list[Force]:
        """As the crow flies. Only these are asked for their routes, which keeps a great empire quick to govern."""
        stations: dict[str, list[Force]] = {}
        for force in forces:
            stations.setdefault(force.area.key, []).append(force)
        around = self.state.fixed((_around, area.key), lambda: _around(self.state, area))
        return [*islice((force for key in around if key in stations for force in stations[key]), most)]

    def is_off_limits(self, area: Area, *, investing: bool = False) -> bool:
        if area.key not in self._under_treaty:
            return False
        minds_spheres = self.hand.peaceful or not self.manner.trespasses
        asked = (self.state, self.team, area, self.turn)
        broken = duties.claims_infringed(*asked, investing=investing)
        return bool(broken or (minds_spheres and duties.spheres_entered(*asked, investing=investing)))

    def chance(self, odds: float) -> bool:
        return self.hand.luck.random() < odds

    def priced(
        self, forces: Iterable[Force], price: Callable[[Sheet, Force, Area], int], area: Area
    ) -> dict[Force, int]:
        """Those that can go there, with what each would cost, the cheapest first."""
        sheet, costs = self.sheet, {}
        for force in forces:
            try:
                costs[force] = price(sheet, force, area)
            except Refusal:
                continue
        return dict(sorted(costs.items(), key=lambda pair: pair[1]))

    def quote(self, order: str, /, **values: Any) -> Quote | None:
        try:
            return game_type_of(self.state.game).order_kinds[order].quote(self.sheet, **values)
        except Refusal:
            return None

    def order(self, order: str, /, *, upkeep: int = 0, **values: Any) -> bool:
        """Gives the order if the rules allow it and the money is there."""
        quote = self.quote(order, **values) if len(self.sheet.waiting) < MOST_PER_TURN else None
        if quote is None or (quote.cost and quote.cost > self.funds) or self.do(order, **values) is None:
            return False
        self.new_upkeep += upkeep
        return True

    def do(self, action: str, /, **values: Any) -> dict[str, Any] | None:
        return self.hand.do(action, **{name: _as_json(value) for name, value in values.items()})

    @cached_property
    def _under_treaty(self) -> set[str]:
        return {key for treaty in in_force(self.state, Form.CLAIM, Form.SPHERE) for _, key in treaty.claims}


@derived
def _free(state: State, team: Team) -> list[Force]:
    return free_forces(open_sheet(state, team))


def _around(state: State, area: Area) -> list[str]:
    """The area and the places within the horizon, nearest first."""
    borders = state.fixed(_around, lambda: {each.key: [key for key, _ in each.borders] for each in state.rows(Area)})
    reached, seen = [area.key], {area.key}
    for key in reached:
        if len(reached) >= HORIZON:
            break
        reached += (fresh := [other for other in borders[key] if other not in seen])
        seen.update(fresh)
    return reached[:HORIZON]


def within(budget: int, costs: dict[Force, int], most: int | None = None) -> list[Force]:
    """As many as the money will send."""
    sent: list[Force] = []
    for force, cost in costs.items():
        if cost <= budget and len(sent) != most:
            budget -= cost
            sent.append(force)
    return sent


def _as_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_json(each) for each in value]
    if isinstance(value, Enum):
        return value.value
    return value.code if isinstance(value, Team) else getattr(value, "key", value)
