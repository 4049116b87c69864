"""A team's order sheet, with its sums."""

from dataclasses import dataclass, replace

from engine.audience import Viewer
from engine.gametype import Quote, Sheet
from engine.models import Order, Team
from engine.refusals import Refusal
from engine.selectors.clock import is_open, sheet_turn
from engine.selectors.orders import kind_of, open_sheet, quote_of, team_orders
from engine.state import State
from finance.rules import net_of
from finance.selectors import cash_of, proforma_of, reserved_by
from games.gunboat.selectors.income import audited_lines
from games.gunboat.selectors.rulebook import settings
from games.gunboat.selectors.shipbuilding import deals_seen_by


@dataclass(frozen=True)
class Purse:
    """`income_due` is None where the treasurer is to work it out. `promised` is the price of ships asked for abroad."""

    cash: int
    income_due: int | None
    set_aside: int
    promised: int
    ordered: int

    @property
    def left(self) -> int:
        return self.cash + (self.income_due or 0) - self.set_aside - self.promised - self.ordered


@dataclass(frozen=True)
class Line:
    order: Order
    lock: str
    can_change: bool
    can_raise: bool
    warning: str
    remark: str


def remark_on(state: State, order: Order) -> str:
    """What became of an order, where that is more than its status says."""
    return "" if order.status == kind_of(state, order).plain_when else order.outcome


def purse_of(viewer: Viewer) -> Purse:
    state, team = viewer.state, viewer.own_team
    return Purse(
        cash=cash_of(state, team),
        income_due=_income_due(state, team),
        set_aside=reserved_by(state, team),
        promised=sum(deal.price for deal in deals_seen_by(viewer) if deal.buyer == team and deal.force is None),
        ordered=sum(order.cost for order in open_sheet(state, team).waiting),
    )


def sheet_lines(viewer: Viewer, turn: int) -> list[Line]:
    """Each waiting order is judged afresh, after those that will be paid before it."""
    state, team, purse = viewer.state, viewer.own_team, purse_of(viewer)
    funds = purse.left + purse.promised + purse.ordered
    earlier = Sheet(state, team, turn)
    lines = []
    for order in team_orders(state, team, turn):
        kind, warning = kind_of(state, order), ""
        waiting = order.status == Order.Status.SAVED
        can_change = waiting and is_open(state, kind.lock)
        can_raise = can_change and any(kind_of(state, other).step == kind.step for other in earlier.waiting)
        if waiting:
            warning, cost = _forecast(earlier, order, funds if purse.income_due is not None else None)
            funds -= cost
            earlier = replace(earlier, waiting=(*earlier.waiting, order)) if cost or not warning else earlier
        lines.append(Line(order, kind.lock, can_change, can_raise, warning, remark_on(state, order)))
    return lines


def _forecast(earlier: Sheet, order: Order, funds: int | None) -> tuple[str, int]:
    def judge() -> Quote | str:
        try:
            return quote_of(earlier, order)
        except Refusal as refusal:
            return refusal.message

    # One more order on a sheet leaves the lines above it as they were.
    quote = earlier.state.memo((_forecast, *((each.id, each.version) for each in (*earlier.waiting, order))), judge)
    if isinstance(quote, str):
        return f"As things stand this will be skipped. {quote}", 0
    if funds is not None and quote.cost > max(funds, 0):
        return "Cash runs out before this order: as things stand it will be skipped.", 0
    return quote.warning, quote.cost


def _income_due(state: State, team: Team) -> int | None:
    turn = sheet_turn(state)
    if turn > state.calendar.last_turn or proforma_of(state, team, turn):
        return 0
    return None if settings(state).blank_proforma else net_of(audited_lines(state, team, turn))
