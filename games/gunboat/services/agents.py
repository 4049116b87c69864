"""Step 5: Agents, and the Involvements that they open (rulebook section 6)."""

from collections import defaultdict

from engine.acts import Act, Stage
from engine.audience import only
from engine.gametype import Answer, Quote, Sheet
from engine.models import Order, Team
from engine.refusals import Refusal
from engine.rules.dice import D10, Roller
from engine.selectors.orders import waiting_orders
from engine.services import news, orders
from engine.state import State
from engine.wording import listed
from finance.selectors import free_cash
from finance.services import spend
from games.gunboat.selectors.relations import warning_for_area
from games.gunboat.selectors.rulebook import prices, settings
from games.gunboat.services.causes import grant_cause, note_intrusion
from games.gunboat.services.income import require_incomes_settled
from games.gunboat.services.reports import report
from mapboard.models import Area, Consent
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from mapboard.selectors.survey import current_value
from mapboard.services.areas import involve, turn_out
from teams.selectors import adjective_of
from treaties.rules import Ground

SEND = "agents.send"


def room_in(state: State, area: Area) -> int:
    return settings(state).max_involvements - len(board.involvements(state, area))


def require_welcome(state: State, team: Team, area: Area) -> None:
    if area.holder == team:
        raise Refusal(f"{team.name} already holds {area.name}.")
    if board.involvement(state, area, team):
        raise Refusal(f"{team.name} is already involved in {area.name}.")
    if area.holder and area.status != Status.PROTECTORATE:
        raise Refusal(f"{area.name} belongs to {area.holder.name}, and is closed to other powers.")
    if area.holder and not board.consent(state, area, team):
        raise Refusal(f"{area.name} is a Protectorate: {area.holder.name} must first give its consent.")
    if room_in(state, area) <= 0:
        raise Refusal(f"{area.name} is full: at most {settings(state).max_involvements} powers may be involved there.")


def quote(sheet: Sheet, *, area: Area) -> Quote:
    require_welcome(sheet.state, sheet.team, area)
    if sheet.others(SEND, area=area.key):
        raise Refusal(f"An Agent for {area.name} is already on your sheet.")
    warning = warning_for_area(sheet.state, sheet.team, area)
    return Quote(f"Send an Agent to {area.name}", prices(sheet.state).agent, warning)


def send(act: Act, order: Order, *, area: Area) -> str:
    spend(act, act.team, order.cost, order.summary)
    open_up(act, act.team, area)
    note_intrusion(act, act.team, area)
    return report(act, f"{adjective_of(act.state, act.team)} Agents arrive in {area.name}.", area)


def open_up(act: Act, team: Team, area: Area) -> None:
    involve(act.state, area, team, act.state.turn)
    value = current_value(act.state, area, act.state.turn)
    act.record(
        f"Word from {area.name}: worth {value} now and {area.maximum} at most; "
        f"political value {area.political}, defence {area.defence}.",
        only(team),
        about=[area.subject],
    )


def dice_for_places(stage: Stage) -> None:
    """Where more Agents are sent than there is room for, those who can pay roll for it. The losers pay nothing."""
    state = stage.state
    wanted: dict[str, list[Order]] = defaultdict(list)
    purse = {team: free_cash(state, team) for team in state.teams.values()}
    funded = set()
    for order in waiting_orders(state, state.turn):
        if order.kind == SEND and _is_welcome(state, order):
            wanted[order.details["area"]].append(order)
            if purse[order.team] >= order.cost:
                purse[order.team] -= order.cost
                funded.add(order)
    for key, area in board.areas(state).items():
        if len(wanted.get(key, [])) > room_in(state, area) > 0:
            with stage.entry("agents.dice") as act:
                _share_out(act, area, wanted[key], funded)


def admit(act: Act, *, area: Area, guest: Team) -> Answer:
    _require_protector(act, area)
    if guest == act.team or board.involvement(act.state, area, guest) or board.consent(act.state, area, guest):
        raise Refusal(f"{guest.name} needs no leave to enter {area.name}.")
    Consent.objects.create(area=area, team=guest)
    text = f"{act.team.name} consents to an Agent of {guest.name} in {area.name}."
    act.record(text, only(act.team, guest), about=[area.subject, guest.code])
    return {"message": text}


def expel(act: Act, *, area: Area, guest: Team) -> Answer:
    _require_protector(act, area)
    if not board.involvement(act.state, area, guest):
        raise Refusal(f"{guest.name} has no Involvement in {area.name}.")
    require_incomes_settled(act.state)
    turn_out(act.state, area, guest)
    text = f"{act.team.name} has ordered {guest.name} out of {area.name}. Any investment there is lost."
    news.bulletin(act, f"Expelled from {area.name}", text, weight=news.NOTABLE, about=[area.subject, guest.code])
    grant_cause(act, guest, act.team, Ground.EVICTION, f"{act.team.name} ordered {guest.name} out of {area.name}")
    return {"message": text}


def _require_protector(act: Act, area: Area) -> None:
    if area.holder != act.team or area.status != Status.PROTECTORATE:
        raise Refusal(f"{area.name} is not a Protectorate of {act.team.name}.")


def _is_welcome(state: State, order: Order) -> bool:
    try:
        require_welcome(state, order.team, board.areas(state)[order.details["area"]])
    except Refusal:
        return False
    return True


def _share_out(act: Act, area: Area, sent: list[Order], funded: set[Order]) -> None:
    room, rivals = room_in(act.state, area), [order for order in sent if order in funded]
    placed = rivals
    if len(rivals) > room:
        placed = _best(rivals, room, {order: act.dice("place", f"{area.key} {order.team.code}") for order in rivals})
        names = listed(order.team.name for order in rivals)
        report(act, f"{names} dice for room in {area.name}. It goes to {listed(o.team.name for o in placed)}.", area)
    if len(placed) == room:
        for order in sent:
            if order not in placed:
                reason = f"Others took the last place in {area.name}. You pay nothing."
                orders.refuse(act, order, reason, tell_control=False)


def _best(rivals: list[Order], room: int, dice: dict[Order, Roller]) -> list[Order]:
    """The highest rolls get in. Those who tie for the last places roll again."""
    if len(rivals) == room:
        return rivals
    faces = {order: dice[order](D10) for order in rivals}
    lowest_in = sorted(faces.values(), reverse=True)[room - 1]
    clear = [order for order in rivals if faces[order] > lowest_in]
    return clear + _best([order for order in rivals if faces[order] == lowest_in], room - len(clear), dice)
