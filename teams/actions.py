from collections.abc import Mapping
from typing import Any

from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, Serial, Text, Whole, Word, team_field
from engine.core.versions import require_version
from engine.models import Team
from engine.news import services as news
from engine.people.actions import Name
from engine.refusals import Invalid, Refusal
from engine.wording import sentence
from teams.models import Tenure
from teams.rules import Government, TeamPost
from teams.selectors import offices_of, player_named, shuffle_of
from teams.services import offices, shuffles
from teams.services.support import change_support


class SupportForm(ActionForm):
    team = team_field()
    amount = Whole(-100, 100)
    reason = Text()


class PlayerForm(ActionForm):
    player = Name(help_text="The player's name.")


class RenameForm(PlayerForm):
    name = Name()


class MoveForm(PlayerForm):
    to = team_field(required=False, help_text="Leave out for a player who is going home.")


class AppointForm(ActionForm):
    partial = True
    version = Serial(required=False, help_text="The latest version among the offices when they were read.")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for post in TeamPost:
            self.fields[post.value] = Name(required=False, help_text="The player's name.")
            self.fields[f"{post}_character"] = Name(required=False)


class ShuffleForm(ActionForm):
    partial = True
    at_once = Flag(help_text="Make the shuffle now, and not as the turn ends.")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        who = "A player's name. In a team that has entered none, the post that the person now holds."
        self.fields |= {post.value: Name(required=False, help_text=who) for post in TeamPost}


class ResignForm(ActionForm):
    post = Word(TeamPost)
    reason = Text(required=False, help_text="Printed in the paper.")


class CallForm(ActionForm):
    team = team_field()
    reason = Text(required=False, help_text="Printed in the paper.")


class GovernmentForm(CallForm):
    government = Word(Government)
    title = Name(required=False, help_text="The Head of State's new title.")


def adjust_support(act: Act, *, team: Team, amount: int, reason: str) -> None:
    change_support(act, team, amount, reason)


def add_player(act: Act, *, player: str) -> None:
    offices.enrol(act.state, act.team, player)
    act.record(f"{player} joins {act.team.in_words}.", EVERYONE)


def rename_player(act: Act, *, player: str, name: str) -> None:
    state = act.state
    found = offices.require_player(state, act.team, player)
    if player_named(state, act.team, name) not in (None, found):
        raise Invalid.field("name", f"{act.team.at_start} already has a player called {name}.")
    if not act.by_control and offices.was_anothers_name(state, found, name):
        raise Invalid.field("name", f"Another of your players has been called {name}. Only Control can pass a name on.")
    for tenure in state.fetch(state.query(Tenure, team=act.team).filter(player_name=found.name)):
        tenure.change(player_name=name)
    act.record(sentence(f"{found.name} of {act.team.name} is now written {name}"), EVERYONE)
    found.change(name=name)


def move_player(act: Act, *, player: str, to: Team | None) -> Answer:
    if to == act.team:
        raise Invalid.field("to", "Choose another team than the player's own.")
    offices.transfer(act, offices.require_player(act.state, act.team, player), to)
    return {"message": f"Moved. If {player} has used the shared card of {act.team.in_words}, replace it on Join cards."}


def appoint(act: Act, *, version: int | None = None, **names: str) -> None:
    require_version(act.state, max(offices_of(act.state, act.team), key=lambda office: office.version), version)
    offices.appoint(act, _by_post(names), _by_post(names, "_character"))


def resign(act: Act, *, post: TeamPost, reason: str) -> Answer:
    shuffles.resign(act, offices.require_office(act.state, act.team, post), reason)
    return {"message": "The resignation is in the paper, and with Control."}


def call_shuffle(act: Act, *, team: Team, reason: str) -> None:
    if (earlier := shuffle_of(act.state, team)) and earlier.done:
        raise Refusal(f"{team.at_start} has had its shuffle for this turn. Change its offices yourself instead.")
    shuffles.call(act, team, reason or "The ministry has run its course")
    news.bulletin(
        act, f"The government of {team.in_words} is to change", sentence(reason or "New ministers are sent for")
    )


def amend_shuffle(act: Act, *, at_once: bool = False, **holders: str) -> Answer:
    for post in _by_post(holders):
        offices.require_office(act.state, act.team, post, post)
    shuffles.amend(act, _by_post(holders))
    if at_once:
        shuffles.make(shuffles.require_due(act.state, act.team), act)
    return {"message": "The new government is in office." if at_once else "Saved. It takes effect as the turn ends."}


def change_government(act: Act, *, team: Team, government: Government, title: str, reason: str) -> None:
    offices.change_government(act, team, government, title, reason)


def _by_post(values: Mapping[str, str], suffix: str = "") -> dict[TeamPost, str]:
    return {post: values[post + suffix] for post in TeamPost if post + suffix in values}


TEAM_ACTIONS = (
    Action("support.adjust", "Change a power's Domestic Support", Who.CONTROL, SupportForm, adjust_support),
    Action("players.add", "Add a player to a team", Who.TEAM, PlayerForm, add_player),
    Action("players.rename", "Correct a player's name", Who.TEAM, RenameForm, rename_player),
    Action("players.move", "Move a player to another team, or out", Who.CONTROL_FOR_TEAM, MoveForm, move_player),
    Action("offices.appoint", "Say who holds each office", Who.TEAM, AppointForm, appoint),
    Action("offices.resign", "Resign an office", Who.TEAM, ResignForm, resign),
    Action("shuffles.call", "Call a shuffle", Who.CONTROL, CallForm, call_shuffle),
    Action("shuffles.amend", "Amend a shuffle, or make it now", Who.TEAM, ShuffleForm, amend_shuffle),
    Action("government.change", "Change a form of government", Who.CONTROL, GovernmentForm, change_government),
)
