"""Each power's orders, which only it and Control may see until the phase is adjudicated."""

from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.core.feature import Answer
from engine.models import Team
from engine.store.state import State
from engine.wording import counted
from games.diplomacy.models import OrderSheet
from games.diplomacy.rules.notation import parse_orders
from games.diplomacy.rules.pieces import BUILD, DISBAND, LAUNCH, WAIVE, Order, Phase, Unit
from games.diplomacy.rules.records import stored
from games.diplomacy.rules.winter import balance, building_sites, winter_faults
from games.diplomacy.rules.words import order_in_words
from games.diplomacy.rules.year import fault_of
from games.diplomacy.selectors.board import (
    board_of,
    needed_to_win,
    not_ready,
    past_phase,
    phase_name,
    phases_played,
    position_of,
    season_of,
)

IF_IMPOSSIBLE = {Phase.MOVEMENT: "It will hold", Phase.RETREAT: "It will be disbanded", Phase.ADJUSTMENT: "Skipped"}


@dataclass(frozen=True)
class OrderInWords:
    order: Order
    words: str
    warning: str


def sheet_of(state: State, team: Team) -> OrderSheet:
    return state.index(OrderSheet, "team_id")[team.id]


def orders_of(state: State, team: Team) -> list[Order]:
    return parse_orders(board_of(state), sheet_of(state, team).orders)


def lines_of(state: State, team: Team) -> list[OrderInWords]:
    position, phase, orders = position_of(state), season_of(state).phase, orders_of(state, team)
    if phase is Phase.ADJUSTMENT:
        faults = winter_faults(position, team.code, orders)
    else:
        faults = [fault_of(position, phase, team.code, order) for order in orders]
    return [
        OrderInWords(order, order_in_words(position.board, order, phase), fault and f"{IF_IMPOSSIBLE[phase]}: {fault}.")
        for order, fault in zip(orders, faults, strict=True)
    ]


def unordered(state: State, team: Team) -> list[Unit]:
    position, phase = position_of(state), season_of(state).phase
    ordered = {order.at for order in orders_of(state, team)}
    units = [unit for unit, _ in position.dislodged_of(team.code)]
    return [
        unit for unit in (position.units_of(team.code) if phase is Phase.MOVEMENT else units) if unit.at not in ordered
    ]


def winter_left(state: State, team: Team) -> int:
    """The builds still open to it after the orders given so far, or with a minus the disbands still owed."""
    position = position_of(state)
    sound = [line.order for line in lines_of(state, team) if not line.warning]
    due = balance(position, team.code) + sum(order.verb in (LAUNCH, DISBAND) for order in sound)
    due -= sum(order.verb in (BUILD, WAIVE) for order in sound)
    sites = set(building_sites(position, team.code)) - {order.at for order in sound}
    return min(due, len(sites))


def winter_task(state: State, team: Team) -> str:
    left = winter_left(state, team)
    units = counted(abs(left), "more unit" if any(not line.warning for line in lines_of(state, team)) else "unit")
    if left < 0:
        return f"Disband {units}, or the farthest from home will go."
    return f"You may build {units}." if left else "Nothing more to build or disband."


def left_undone(state: State, team: Team) -> str:
    """What a power would leave to the defaults if it were ready now."""
    if season_of(state).phase is not Phase.ADJUSTMENT:
        return f"{counted(len(units), 'unit')} unordered" if (units := unordered(state, team)) else ""
    if (left := winter_left(state, team)) < 0:
        return f"{counted(-left, 'disband')} not chosen"
    return f"{counted(left, 'build')} unused" if left else ""


def describe(viewer: Viewer) -> Answer:
    state = viewer.state
    position, awaited, played = position_of(state), not_ready(state), phases_played(state)
    teams: dict[str, Answer] = {}
    for code, team in state.teams.items():
        teams[code] = {
            "name": team.name,
            "units": [str(unit) for unit in position.units_of(code)],
            "dislodged": [
                {"unit": str(unit), "retreats": list(havens)} for unit, havens in position.dislodged_of(code)
            ],
            "centres": position.centres_of(code),
            "awaited": team in awaited,
        }
        if viewer.is_privy(team):
            sheet = sheet_of(state, team)
            teams[code] |= {"orders": sheet.orders, "queries": sheet.queries, "wants_draw": sheet.wants_draw}
    last = past_phase(state, *played[-1]).reports if played else []
    return {
        "phase": phase_name(state),
        "teams": teams,
        "owners": stored(position)["owners"],
        "destroyed": sorted(position.destroyed),
        "centres_to_win": needed_to_win(state),
        "results": [{name: report[name] for name in ("power", "order", "outcome", "why")} for report in last],
    }
