"""Control's hand on the moment: holding a lock, throwing and applying dice, and holding back the news."""

from engine import realdice
from engine.acts import Act
from engine.audience import CONTROL
from engine.forms import ActionForm, Flag, NoInput, Text, Whole, team_field
from engine.gametype import Action, Answer, Who
from engine.models import Hold, NewsItem, Roll, Team
from engine.refusals import Refusal
from engine.services import clock, locks, news, rolls


class HoldForm(ActionForm):
    sheet_of = team_field(required=False, help_text="The team whose paper sheet is in hand. Leave out simply to wait.")


class RollForm(ActionForm):
    roll = Text(300, help_text="Its key, from `rolls` in the state.")


class ThrowForm(RollForm):
    face = Whole(0, 99, required=False, help_text="For Control: what a real die showed.")


class EmbargoForm(ActionForm):
    held = Flag(help_text="Otherwise all that is being held is published.")


def hold(act: Act, *, sheet_of: Team | None) -> Answer:
    return {"message": locks.hold(act, sheet_of)}


def let_go(act: Act, *, sheet_of: Team | None) -> Answer:
    if not any(each.team == sheet_of for each in act.state.rows(Hold)):
        raise Refusal("The lock is not being held for that.")
    clock.stop_holding(act, sheet_of)
    act.record(f"The lock no longer waits for {sheet_of.name if sheet_of else 'the word of Control'}.", CONTROL)
    return {"message": "It no longer waits for that."}


def throw(act: Act, *, roll: str, face: int | None) -> Answer:
    realdice.require_control(act, face)
    found = _open_roll(act, roll)
    return {"message": rolls.throw(act, found, face), "face": found.face}


def apply(act: Act, *, roll: str) -> Answer:
    rolls.apply(act, _open_roll(act, roll))
    return {"message": "Applied."}


def settle_all(act: Act) -> Answer:
    if not act.state.rows(Roll):
        raise Refusal("No die is waiting to be thrown.")
    act.record("Control has the app throw and apply every die that is waiting.", CONTROL)
    act.afterwards(rolls.settle_all)
    return {"message": "All thrown and applied."}


def embargo(act: Act, *, held: bool) -> Answer:
    state = act.state
    state.calendar.change(news_held=held)
    act.record("Control holds back the news of results." if held else "The news flows again.", CONTROL)
    for item in () if held else state.fetch(state.query(NewsItem).filter(on_hold=True, removed=False)):
        news.release(act, item)
    return {"message": "Bulletins will wait at the copy desk." if held else "All the held news is out."}


def _open_roll(act: Act, key: str) -> Roll:
    """Somebody else's roll gets the same answer as none at all."""
    roll = act.state.index(Roll, "key").get(key)
    if roll is None or not (act.by_control or (roll.team and roll.team == act.for_team)):
        raise Refusal("No such die is waiting for you. It may have been settled already.")
    return roll


ACTIONS = (
    Action("locks.hold", "Make the coming lock wait for Control", Who.CONTROL, HoldForm, hold, reversible=False),
    Action("locks.let_go", "Stop holding the lock", Who.CONTROL, HoldForm, let_go, reversible=False),
    Action("rolls.throw", "Throw a die that is waiting", Who.EITHER, ThrowForm, throw),
    Action("rolls.apply", "Apply a die that has been thrown", Who.CONTROL, RollForm, apply),
    Action("rolls.settle_all", "Throw and apply every die that is waiting", Who.CONTROL, NoInput, settle_all),
    Action("news.hold", "Hold back the bulletins of results, or let them out", Who.CONTROL, EmbargoForm, embargo),
)
