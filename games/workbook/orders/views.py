from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.core.feature import CONTROL_ONLY, PLAYERS, Context, Page, Panel
from engine.core.queue import Case, Shortcut, Urgency
from engine.refusals import NotFound, Refusal
from games.workbook.models import GivenOrder
from games.workbook.orders import selectors
from games.workbook.orders.actions import answers_typed
from games.workbook.orders.selectors import WAITING, ActionQuote, status_of
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Refused, Why
from games.workbook.scenario.records import CONTROL, HALL, Ask, Asking, Settled, WorkbookAction
from games.workbook.store.seats import as_seated, book_of, name_of, seat_of, team_key_of
from games.workbook.store.standing import Standing, Status, order_of

# More than this are a list to pick from, or a figure to type.
MOST_BUTTONS = 12
UNFOLDED, MOST_SHOWN = 3, 40
VERBS = {Settled.NOW: "Do it", Settled.SEALED: "Seal the order", Settled.CONTROL: "Send to Control"}


@dataclass(frozen=True)
class AskField:
    """One ask, ready to draw. `control` is buttons, list, figure or prose."""

    name: str
    label: str
    control: str
    options: list[tuple[str, str]]
    hint: str = ""
    given: str = ""


def open_actions(viewer: Viewer) -> Context:
    state = viewer.state
    found = [] if state.calendar.finished else selectors.opportunities(state, seat_of(viewer))
    waiting = [each for each in found if each.quote.refusal]
    is_a_table = "-" not in (seat := seat_of(viewer)) and len(book_of(state).seats_of(seat)) > 1
    return {"open": found[: len(found) - len(waiting)], "waiting": waiting, "has_players": is_a_table}


def act_for(viewer: Viewer) -> Context:
    book = book_of(viewer.state)
    seats = [seat for team in book.teams for seat in sorted(book.seats_of(team.key))]
    return {"seats": [(seat, name_of(book, seat)) for seat in seats if selectors.actions_of(book, seat)]}


def own_orders(viewer: Viewer) -> Context:
    state, asker, seat = viewer.state, as_seated(viewer), seat_of(viewer)
    book, rows = book_of(state), selectors.orders_seen(viewer)
    waiting = [row for row in rows if status_of(state, row) in WAITING]
    newest = sorted(rows, key=lambda row: max(row.made, row.paid_as), reverse=True)
    past = [row for row in newest[: MOST_SHOWN + len(waiting)] if status_of(state, row) not in WAITING]
    waiting.sort(key=lambda row: (row.status != Status.SEALED, row.team_key, row.rank))
    firsts = {row.team_key: row for row in reversed(waiting)}
    gambles = {action.key for action in book.actions if action.succeeds}

    def line(row: GivenOrder) -> Context:
        status, cost = status_of(state, row), ""
        if status == Status.SEALED and not viewer.is_control:
            cost = selectors.cost_in_words(book, selectors.price_of_sealed(Standing(state), row))
        return {
            "order": row,
            "id": row.key.replace(".", "--"),
            "status": status,
            "has_succeeded": status == Status.DONE and row.action in gambles,
            "cost": cost,
            "by": "" if row.seat == seat else name_of(book, row.seat),
            "date": date_of(state, row.turn),
            "working": row.working if asker.is_in(row.working_audience) else [],
            "can_go_first": status == Status.SEALED and firsts[row.team_key] != row,
        }

    lines = [line(row) for row in past]
    return {"waiting": [line(row) for row in waiting], "latest": lines[:UNFOLDED], "earlier": lines[UNFOLDED:]}


def _seat_asked(viewer: Viewer, request: HttpRequest) -> str:
    seat = (request.GET.get("for_seat") if viewer.is_control else "") or seat_of(viewer)
    if seat == HALL or seat not in book_of(viewer.state).everybody:
        raise NotFound("There is no such seat.")
    return seat


def _action_asked(viewer: Viewer, request: HttpRequest) -> tuple[WorkbookAction, str]:
    book, seat = book_of(viewer.state), _seat_asked(viewer, request)
    action = book.action.get(request.GET.get("which", ""))
    if action is None or not rules.may_do(book, action, seat):
        raise NotFound("This seat has no such action.")
    return action, seat


def _blank(world: Standing, action: WorkbookAction, ask: Ask, seat: str, given: object = "") -> AskField:
    try:
        offer = rules.offer(world.book, world, action, ask, seat)
    except Refused as refused:
        raise Refusal(str(refused)) from None
    label = ask.name.replace("_", " ").capitalize()
    if ask.kind is Asking.TEXT:
        return AskField(ask.name, label, "prose", [], given=str(given))
    if offer.options is not None:
        options = [(key, words) for key, (_, words) in offer.options.items()]
    elif offer.most - offer.least < MOST_BUTTONS:
        options = [(str(each), str(each)) for each in range(offer.least, offer.most + 1)]
    else:
        return AskField(ask.name, label, "figure", [], f"{offer.least:,} to {offer.most:,}", str(given))
    given = options[0][0] if len(options) == 1 else given
    return AskField(ask.name, label, "list" if len(options) > MOST_BUTTONS else "buttons", options, given=str(given))


def _quoted(viewer: Viewer, action: WorkbookAction, seat: str, typed: dict[str, str]) -> Context:
    """Words that are yet to be written seldom change a price, so they do not hold it back."""
    world = Standing(viewer.state)
    book = world.book
    texts = {ask.name: "…" for ask in action.asks if ask.kind is Asking.TEXT}
    try:
        quote = selectors.quote(viewer.state, action, seat, answers_typed(action, typed | texts))
    except Refused as refused:
        is_blank = refused.why is Why.NOT_OFFERED and not typed.get(refused.ask)
        refusal = rules.why_wait(book, world, action, seat) or ("" if is_blank else str(refused))
        return {"quote": ActionQuote(selectors.usual_cost(book, action), refusal=refusal), "action": action}
    return {"quote": quote, "action": action, "is_whole": True}


def menu(viewer: Viewer, request: HttpRequest) -> Context:
    seat = _seat_asked(viewer, request)
    found = selectors.opportunities(viewer.state, seat)
    return {"seat": seat, "whose": name_of(book_of(viewer.state), seat), "opportunities": found}


def card(viewer: Viewer, request: HttpRequest) -> Context:
    action, seat = _action_asked(viewer, request)
    world = Standing(viewer.state)
    book, blanks = world.book, [_blank(world, action, ask, seat) for ask in action.asks]
    readers = [name_of(book, team_key_of(seat))] if rules.is_the_teams(book, action, seat) and "-" in seat else []
    is_for_another = viewer.is_control and seat != CONTROL
    return _quoted(viewer, action, seat, {blank.name: blank.given for blank in blanks}) | {
        "seat": seat,
        "whose": name_of(book, seat) if is_for_another else "",
        "acting_for": ("person" if "-" in seat else "team") if is_for_another else "",
        "text": selectors.text_of(world, action, seat),
        "blanks": blanks,
        "priced_by": ",".join(["which", "for_seat", *(each.name for each in blanks if each.control != "prose")]),
        "verb": "Roll and do it" if action.succeeds and action.settled is Settled.NOW else VERBS[action.settled],
        "throws_now": action.succeeds and action.settled is Settled.NOW,
        "table": readers[0] if readers else "",
    }


def quote(viewer: Viewer, request: HttpRequest) -> Context:
    action, seat = _action_asked(viewer, request)
    return _quoted(viewer, action, seat, {ask.name: request.GET.get(ask.name, "") for ask in action.asks})


def _asked(world: Standing, row: GivenOrder) -> Context:
    book, order, cost, refusal = world.book, order_of(world.book, row), "", ""
    try:
        cost = selectors.cost_in_words(book, rules.price(book, world, order))
        rules.payable(book, world, order)
    except Refused as refused:
        refusal = f"{refused} {refused.fault}".strip()
    quoted = ActionQuote(cost, rules.odds_for(book, world, order, CONTROL), refusal)
    return {"order": row, "action": book.action[row.action], "quote": quoted, "whose": name_of(book, row.seat)}


def cases(viewer: Viewer) -> Iterator[Case]:
    state = viewer.state
    world = Standing(state)
    for row in state.where(GivenOrder, status=Status.ASKED.value):
        facts = _asked(world, row)
        title = next((f"{role.title}: " for role in world.book.roles if role.seat == row.seat), "")
        yield Case(
            key=f"order-{row.key.replace('.', '--')}",
            kind="orders.asked",
            label="Order",
            summary=title + row.summary,
            urgency=Urgency.PLAYERS_WAIT,
            template="workbook/orders/case.html",
            facts=facts,
            team=state.teams.get(row.team_key),
            shortcut=None if facts["quote"].refusal else Shortcut("Allow", "orders.allow", {"order": row.key}),
        )


def amend(viewer: Viewer, request: HttpRequest) -> Context:
    row, world = selectors.order_named(viewer, request.GET.get("order", "")), Standing(viewer.state)
    if row is None or row.status != Status.ASKED:
        raise NotFound("That order is no longer waiting.")
    book, action = world.book, world.book.action[row.action]
    purses = [(track, rules.payer(book, track, row.seat)) for track in book.tracks if not track.formula]
    usual = {cost.track for cost in action.cost}
    return _asked(world, row) | {
        "blanks": [_blank(world, action, ask, row.seat, row.answers.get(ask.name, "")) for ask in action.asks],
        "purses": [
            (track, world.stored(track.key, owner))
            for track, owner in purses
            if owner is not None and (owner or track.key in usual)
        ],
    }


PANELS = (
    Panel("open-actions", "workbook/orders/open.html", open_actions, PLAYERS, personal=True),
    Panel("own-orders", "workbook/orders/given.html", own_orders, PLAYERS, personal=True),
    Panel("act-for", "workbook/orders/act_for.html", act_for, CONTROL_ONLY),
)
PAGES = (
    Page("act", "workbook/orders/card.html", PLAYERS, context=card),
    Page("quote", "workbook/orders/quote.html", PLAYERS, context=quote),
    Page("act-for", "workbook/orders/menu.html", CONTROL_ONLY, context=menu),
    Page("amend", "workbook/orders/amend.html", CONTROL_ONLY, context=amend),
)
