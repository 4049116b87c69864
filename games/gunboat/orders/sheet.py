"""A team's order sheet, with its sums."""

from collections.abc import Hashable
from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.core.calendar import is_open
from engine.core.feature import Quote
from engine.models import Order, Team
from engine.orders.selectors import kind_of, team_orders
from engine.rules.dice import Threshold
from engine.store.state import State
from finance.selectors import cash_of, reserved_by
from games.gunboat.claims.selectors import set_up_cost
from games.gunboat.forecast.sheet import Fate, forecast_of, ordered_in, total_of
from games.gunboat.missions.claims import open_claims
from games.gunboat.missions.selectors import open_missions
from games.gunboat.models import Claim, Mission


@dataclass(frozen=True)
class CashForecast:
    """`left` is the cash that the turn will end with, if every claim succeeds and no rival interferes.

    `income_due` is None where the treasurer is to work it out. `promised` is the price of ships asked for abroad,
    `receipts` that of ships built for others, and `compulsory` the cost of fighting that the team cannot decline.
    `ordered` leaves out the orders that will be `skipped`.
    """

    cash: int
    income_due: int | None
    receipts: int
    set_aside: int
    promised: int
    compulsory: int
    ordered: int
    skipped: int

    @property
    def left(self) -> int:
        means = self.cash + (self.income_due or 0) + self.receipts
        return means - self.set_aside - self.promised - self.compulsory - self.ordered


@dataclass(frozen=True)
class SheetLine:
    """`cost` is what the order will take or has taken. Where it is skipped or dropped, it is only the price."""

    order: Order
    lock: str
    can_change: bool
    can_raise: bool
    warning: str
    remark: str
    cost: int
    test: Threshold | None = None
    will_be_skipped: bool = False
    failed: bool = False

    @property
    def shown(self) -> Hashable:
        """All that its drawing depends on."""
        return tuple((vars(self) | {"order": (self.order.id.int, self.order.version)}).values())

    @property
    def is_unpaid(self) -> bool:
        return self.will_be_skipped or self.order.status == Order.Status.REFUSED


def remark_on(state: State, order: Order) -> str:
    """What became of an order, where that is more than its status says."""
    return "" if order.status == kind_of(state, order).plain_when else order.outcome


def purse_of(viewer: Viewer) -> CashForecast:
    state, team = viewer.state, viewer.own_team
    forecast = forecast_of(state, team)
    return CashForecast(
        cash=cash_of(state, team),
        income_due=forecast.income_due,
        receipts=forecast.receipts,
        set_aside=reserved_by(state, team),
        promised=total_of(forecast.ships),
        compulsory=total_of(forecast.attacks) + _unordered_costs(state, team),
        ordered=ordered_in(forecast),
        skipped=sum(bool(fate.skipped) for fate in forecast.fates.values()),
    )


def sheet_lines(viewer: Viewer, turn: int) -> list[SheetLine]:
    return lines_on(viewer.state, viewer.own_team, turn)


def lines_on(state: State, team: Team, turn: int) -> list[SheetLine]:
    fates, steps, lines = forecast_of(state, team).fates, set(), []
    for order in team_orders(state, team, turn):
        kind = kind_of(state, order)
        if fate := fates.get(order.number):
            lines.append(_waiting(order, kind.lock, fate, is_open(state, kind.lock), kind.step in steps))
            steps.add(kind.step)
        else:
            claim = _claim_of(state, order)
            cost, failed = _taken_by(state, order, claim), _has_failed(claim)
            lines.append(SheetLine(order, kind.lock, False, False, "", remark_on(state, order), cost, failed=failed))
    return lines


def present_price(state: State, order: Order) -> Quote:
    """As its line on the team's own sheet gives it."""
    if fate := forecast_of(state, order.team).fates.get(order.number):
        return fate.quote
    return Quote(order.summary, _taken_by(state, order, _claim_of(state, order)))


def _waiting(order: Order, lock: str, fate: Fate, can_change: bool, has_one_above: bool) -> SheetLine:
    quote, warning = fate.quote, fate.skipped or fate.quote.warning
    test = None if fate.skipped else quote.test
    return SheetLine(
        order, lock, can_change, can_change and has_one_above, warning, "", quote.cost, test, bool(fate.skipped)
    )


def _claim_of(state: State, order: Order) -> Claim | None:
    return next((each for each in state.grouped(Claim, "order", order.number) if each.team == order.team), None)


def _has_failed(claim: Claim | None) -> bool:
    return bool(claim and claim.stage == Claim.Stage.SETTLED and claim.roll and not claim.roll.success)


def _taken_by(state: State, order: Order, claim: Claim | None) -> int:
    """A unit that never fights pays nothing, and nor does a colony that is never set up."""
    if order.status in (Order.Status.SAVED, Order.Status.REFUSED) or not (claim or order.details.get("forces")):
        return order.cost
    sent = [each for each in state.grouped(Mission, "order", order.number) if each.team == order.team]
    units = sum(each.cost for each in sent if each.paid or each.stage != Mission.Stage.OVER)
    if claim is None or _has_failed(claim) or claim.stage == Claim.Stage.DROPPED:
        return units
    return order.cost - sum(each.cost for each in sent) + units


def _unordered_costs(state: State, team: Team) -> int:
    """Nothing is set aside for a fight that is forced on a power."""
    units = sum(each.cost for each in open_missions(state) if each.team == team and not (each.order or each.paid))
    return units + sum(set_up_cost(state, each) for each in open_claims(state) if each.team == team and not each.order)
