"""Grants of access, and the closing of straits and canals (rulebook sections 8 and 11)."""

from engine.acts import Act
from engine.audience import EVERYONE
from engine.forms import ActionForm, Word, team_field, teams_field
from engine.gametype import Action, Answer, Who
from engine.models import Team
from engine.refusals import Invalid, Refusal
from engine.services import news
from engine.wording import names_of
from mapboard.fields import passage_field
from mapboard.models import Closure, Grant, Passage
from mapboard.rules.kinds import Access
from mapboard.selectors import access, board, routes


class GrantForm(ActionForm):
    guest = team_field()
    kind = Word(Access)


class ClosureForm(ActionForm):
    passage = passage_field()
    powers = teams_field()


def grant(act: Act, *, guest: Team, kind: Access) -> Answer:
    if guest == act.team:
        raise Invalid.field("guest", "Choose another power than your own.")
    if access.grant(act.state, act.team, guest, kind):
        raise Refusal(f"{guest.at_start} already has {kind.label.lower()} from {act.team.in_words}.")
    Grant.objects.create(team=act.team, guest=guest, kind=kind)
    text = f"{act.team.at_start} grants {guest.in_words} {kind.label.lower()} in all its territory."
    act.record(text, EVERYONE, about=[guest.code])
    return {"message": text}


def revoke(act: Act, *, guest: Team, kind: Access) -> Answer:
    if (granted := access.grant(act.state, act.team, guest, kind)) is None:
        raise Refusal(f"{guest.at_start} has no {kind.label.lower()} from {act.team.in_words}.")
    granted.delete()
    text = f"{act.team.at_start} no longer grants {guest.in_words} {kind.label.lower()}."
    news.bulletin(act, f"{act.team.at_start} shuts the door on {guest.in_words}", text, about=[guest.code])
    return {"message": text}


def close(act: Act, *, passage: Passage, powers: list[Team]) -> Answer:
    _require_command(act, passage)
    if act.team in powers:
        raise Invalid.field("powers", "You cannot close it to yourselves.")
    barred = [power for power in powers if act.team not in routes.closers(act.state, passage, power)]
    if not barred:
        raise Refusal(f"You have already closed {passage.in_words} to {names_of(powers)}.")
    for power in barred:
        Closure.objects.create(passage=passage, team=act.team, against=power)
    text = f"{act.team.at_start} closes {passage.in_words} to {names_of(barred)}."
    news.bulletin(act, f"{passage.at_start} closed", text, weight=news.NOTABLE, about=[power.code for power in barred])
    return {"message": text}


def reopen(act: Act, *, passage: Passage, powers: list[Team]) -> Answer:
    _require_command(act, passage)
    closures = act.state.grouped(Closure, "passage_id", passage.id)
    lifted = [closure for closure in closures if closure.team == act.team and closure.against in powers]
    if not lifted:
        raise Refusal(f"You have not closed {passage.in_words} to {names_of(powers)}.")
    admitted = [closure.against for closure in lifted]
    for closure in lifted:
        closure.delete()
    text = f"{act.team.at_start} opens {passage.in_words} again to {names_of(admitted)}."
    news.bulletin(act, f"{passage.at_start} reopened", text, about=[power.code for power in admitted])
    return {"message": text}


def _require_command(act: Act, passage: Passage) -> None:
    if not board.is_open(act.state, passage):
        raise Refusal(f"No ship can pass {passage.in_words} yet.")
    if act.team not in routes.commanders(act.state, passage):
        shores = " or ".join(board.areas(act.state)[key].in_words for key in passage.commanded_by)
        raise Refusal(f"Only a power that holds {shores} commands {passage.in_words}.")


ACTIONS = (
    Action("access.grant", "Grant another power coal, passage or leave to build", Who.TEAM, GrantForm, grant),
    Action("access.revoke", "Revoke a grant of access", Who.TEAM, GrantForm, revoke),
    Action("passages.close", "Close a strait or canal to some powers", Who.TEAM, ClosureForm, close),
    Action("passages.open", "Open a strait or canal again to some powers", Who.TEAM, ClosureForm, reopen),
)
