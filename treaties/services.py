import hashlib
from itertools import count

from engine.acts import Act
from engine.audience import only
from engine.models import Team
from engine.refusals import Refusal
from engine.selectors.clock import date_of, has_reached
from engine.services import news
from engine.state import State
from engine.wording import counted, listed
from teams.models import Office
from treaties.models import Party, Treaty
from treaties.rules import Form
from treaties.selectors import parties_of, teams_of

# A term starts with the first turn whose military orders are still to be locked.
AFTER_MILITARY_ORDERS = "reaction"


def draft(act: Act, form: Form, teams: list[Team], turns: int) -> Treaty:
    treaty = Treaty.objects.create(key=_free_key(act.state, form, teams), form=form, turns=turns)
    for team in teams:
        Party.objects.create(treaty=treaty, team=team)
    _tell_parties(act, treaty, f"{act.team.name} drafts a {_title(act.state, treaty)}, for {counted(turns, 'turn')}.")
    return treaty


def sign(act: Act, treaty: Treaty, office: Office) -> None:
    state = act.state
    _require_draft(treaty)
    party = next(party for party in parties_of(state, treaty) if party.team == office.team)
    if party.signed_by:
        raise Refusal(f"{party.signed_by}, has already signed for {party.team.name}.")
    party.change(signed_by=office.styled)
    _tell_parties(act, treaty, f"{office.styled}, signs the {_title(state, treaty)}, for {party.team.name}.")
    if all(party.signed_by for party in parties_of(state, treaty)):
        _bring_into_force(act, treaty)


def drop(act: Act, treaty: Treaty) -> None:
    _require_draft(treaty)
    treaty.change(stage=Treaty.Stage.DROPPED)
    _tell_parties(act, treaty, f"{act.team.name} drops the draft {_title(act.state, treaty)}.")


def _bring_into_force(act: Act, treaty: Treaty) -> None:
    state, teams = act.state, teams_of(act.state, treaty)
    treaty.change(stage=Treaty.Stage.SIGNED, first_turn=state.turn + has_reached(state, AFTER_MILITARY_ORDERS))
    names, last = listed(team.name for team in teams), date_of(state, treaty.last_turn)
    news.bulletin(
        act,
        f"{treaty.type.label} signed",
        f"{names} have signed a {treaty.type.label}. It runs to the end of the {last} turn.",
        weight=news.NOTABLE,
        about=[team.code for team in teams],
    )


def _require_draft(treaty: Treaty) -> None:
    if treaty.stage != Treaty.Stage.DRAFT:
        raise Refusal("That draft has been dropped." if treaty.stage == Treaty.Stage.DROPPED else "That is in force.")


def _title(state: State, treaty: Treaty) -> str:
    return f"{treaty.type.label} between {listed(team.name for team in teams_of(state, treaty))}"


def _tell_parties(act: Act, treaty: Treaty, text: str) -> None:
    teams = teams_of(act.state, treaty)
    act.record(text, only(*teams), about=[team.code for team in teams])


def _free_key(state: State, form: Form, teams: list[Team]) -> str:
    """Made only of what the parties know, so that it tells them nothing of anybody else's drafts."""
    stem = f"{form} {[team.code for team in teams]}"
    keys = (hashlib.blake2s(f"{stem} {number}".encode(), digest_size=5).hexdigest() for number in count())
    return next(key for key in keys if key not in state.index(Treaty, "key"))
