"""`do.KEY` for each of the workbook's actions, and what may be done with an order that waits."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from engine.core.acts import Act
from engine.core.audience import Viewer
from engine.core.calendar import while_in_play
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, Text, Whole
from engine.dice.real_dice import SpacedFaces
from engine.refusals import Invalid, Refusal
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.models import GivenOrder
from games.workbook.orders import services
from games.workbook.orders.selectors import order_named, status_of
from games.workbook.orders.services import Throwing
from games.workbook.rules.actions import LONGEST_ANSWER, may_do
from games.workbook.scenario import records
from games.workbook.scenario.records import CONTROL, Ask, Asking, Settled
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.forms import Amounts, Pairs
from games.workbook.store.seats import acting_seat, as_seated, book_of, seat_of
from games.workbook.store.standing import Status

LATER = "Leave the dice to be thrown by a tap, or for real with Control."


class OrderKeyForm(ActionForm):
    order = Text(120, help_text="Its key, from `orders` in the state.")


class RollForm(OrderKeyForm):
    real_dice = SpacedFaces()


class DeclineForm(OrderKeyForm):
    reply = Text(LONGEST_ANSWER, required=False, help_text="For whoever asked.")


class AllowForm(DeclineForm, RollForm):
    amend = Pairs("Other answers than those that were given, as height=2.")
    price = Amounts("What it is to cost on any track, as grain=3, in place of its usual cost on that track.")
    anyway = Flag(help_text="Allow it whatever it needs, taking only what can be paid.")
    roll_later = Flag(help_text=LATER)


def action_for(book: Rulebook, action: records.WorkbookAction) -> Action:
    fields = {ask.name: _field_for(ask) for ask in action.asks}
    if action.succeeds and action.settled is Settled.NOW:
        fields |= {"real_dice": SpacedFaces(), "roll_later": Flag(help_text=LATER)}
    # An ask may have the name of any attribute of a form.
    form: Any = type("DoForm", (ActionForm,), {})
    form.base_fields = fields

    def is_theirs(viewer: Viewer) -> bool:
        return viewer.is_control or may_do(book, action, seat_of(viewer))

    return Action(
        f"do.{action.key}",
        action.name,
        Who.CONTROL if set(action.who) == {CONTROL} else Who.TEAM,
        form,
        partial(_do, action),
        while_in_play,
        personal=True,
        only_for=is_theirs,
        or_control=CONTROL in action.who,
    )


def answers_typed(action: records.WorkbookAction, typed: Mapping[str, Any]) -> dict[str, object]:
    """A page's or an amendment's texts, with numbers read."""
    answers: dict[str, object] = dict(typed)
    for ask in action.asks:
        if ask.kind is Asking.NUMBER and ask.name in answers:
            with suppress(ValidationError):
                answers[ask.name] = _field_for(ask).clean(answers[ask.name])
    return answers


def _field_for(ask: Ask) -> forms.Field:
    if ask.kind is Asking.NUMBER:
        return Whole(
            -LARGEST_TRACK, LARGEST_TRACK, error_messages=dict.fromkeys(["required", "invalid"], "Give a number.")
        )
    hints = {Asking.CHOICE: f"One of: {', '.join(ask.choices)}.", Asking.MEMBER: f"The key of one of: {ask.among}."}
    field = Text(LONGEST_ANSWER, help_text=hints.get(ask.kind, ""))
    if ask.kind in hints:
        field.error_messages["required"] = "Please choose one."
    return field


def _throwing(act: Act, faces: str, *, later: bool = False) -> Throwing:
    if faces and not act.by_control:
        raise Invalid.field("real_dice", "Only Control can enter real dice.")
    return Throwing(tuple(map(int, faces.split())), later)


def _answer(act: Act, row: GivenOrder, warning: str = "") -> Answer:
    has_throw = book_of(act.state).action[row.action].succeeds is not None
    messages = {
        Status.SEALED: "Sealed until this phase ends.",
        Status.ASKED: "It is on Control's desk.",
        Status.ROLLING: "Paid for. The dice are waiting.",
        Status.DONE: "It succeeded." if has_throw else "Done.",
        Status.FAILED: "It failed.",
        Status.SKIPPED: row.outcome,
    }
    answer: Answer = {"order": row.key, "status": str(row.status), "message": messages[Status(row.status)]}
    if has_throw and row.status in (Status.DONE, Status.FAILED):
        answer["success"] = row.status == Status.DONE
        if act.by_control or as_seated(act.viewer).is_in(row.working_audience):
            answer["message"] += "".join(f" {label}: {value}." for label, value in row.working if label[:4] == "Dice")
    return answer | ({"message": f"{answer['message']} {warning}", "warning": True} if warning else {})


def _do(action: records.WorkbookAction, act: Act, /, **values: Any) -> Answer:
    how = _throwing(act, values.pop("real_dice", ""), later=values.pop("roll_later", False))
    return _answer(act, *services.give(act, action, acting_seat(act), values, how))


def _waiting(act: Act, key: str, *statuses: Status) -> GivenOrder:
    """Somebody else's order gets the same answer as none at all."""
    if (row := order_named(act.viewer, key)) is None:
        raise Refusal("You have no such order.")
    if (status := status_of(act.state, row)) not in statuses:
        raise Refusal(f"That cannot be done to this order, which is now: {status.label.lower()}.")
    return row


def withdraw(act: Act, *, order: str) -> Answer:
    services.withdraw(act, _waiting(act, order, Status.SEALED, Status.ASKED))
    return {"message": "Withdrawn."}


def put_first(act: Act, *, order: str) -> Answer:
    services.put_first(act, _waiting(act, order, Status.SEALED))
    return {"message": "It will be paid for first."}


def roll(act: Act, *, order: str, real_dice: str) -> Answer:
    services.roll(act, row := _waiting(act, order, Status.ROLLING), _throwing(act, real_dice).faces)
    return _answer(act, order_named(act.viewer, order) or row)


def allow(
    act: Act,
    *,
    order: str,
    reply: str,
    real_dice: str,
    amend: dict[str, str],
    price: dict[str, int],
    anyway: bool,
    roll_later: bool,
) -> Answer:
    row = _waiting(act, order, Status.ASKED)
    if anyway:
        row.change(waived=True)
    amended = answers_typed(book_of(act.state).action[row.action], amend)
    services.allow(act, row, reply, _throwing(act, real_dice, later=roll_later), amended, price)
    return _answer(act, row)


def decline(act: Act, *, order: str, reply: str) -> Answer:
    services.decline(act, _waiting(act, order, Status.ASKED), reply)
    return {"message": "Declined."}


_own = partial(Action, when=while_in_play, personal=True, or_control=True)
ACTIONS = (
    _own("orders.take_back", "Withdraw an order that is waiting", Who.TEAM, OrderKeyForm, withdraw),
    _own("orders.put_first", "Have a sealed order paid for first", Who.TEAM, OrderKeyForm, put_first),
    _own("orders.roll", "Throw an order's dice", Who.TEAM, RollForm, roll),
    Action("orders.allow", "Allow an order, as it is or amended", Who.CONTROL, AllowForm, allow, while_in_play),
    Action("orders.decline", "Decline an order", Who.CONTROL, DeclineForm, decline),
)
