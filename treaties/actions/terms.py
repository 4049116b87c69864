"""Reads a draft's terms from its form, and refuses any that its kind of treaty does not allow."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from engine.core.calendar import date_of
from engine.core.forms import ActionForm, Flag, Whole, Word, Words, team_field, teams_field
from engine.models import Team
from engine.refusals import Invalid
from engine.store.state import State
from mapboard.models import Area
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from treaties.rules import LONGEST_TERM, STANDARD_FORMS, Form, fault_in_terms
from treaties.services.drafts import Terms, require_war_within_term


class TermsForm(ActionForm):
    form = Word(STANDARD_FORMS)
    parties = teams_field(required=False, help_text="The other powers.")
    turns = Whole(1, LONGEST_TERM, required=False, help_text="The term; the scenario's usual one if left out.")
    target = team_field(
        required=False,
        help_text="The power that an alliance is against, or the third power of a Treaty of Neutrality. "
        "A Defensive Alliance without one is against any attacker.",
    )
    war_turn = Whole(1, 999, required=False, help_text="The turn in which an Offensive Alliance declares war.")
    claims = Words(required=False, help_text='For a claim or a sphere: a claimant and an area, as "britain:egypt".')
    secret = Flag(help_text="Only an Offensive Alliance may be secret.")

    def __init__(self, data: Mapping[str, Any] | None, state: State) -> None:
        super().__init__(_as_shown(data) if isinstance(data, QueryDict) and "claimed" in data else data, state)


def _as_shown(sent: QueryDict) -> QueryDict:
    """The drafting page sends every term, even those that it hides, and all the claims in the one field `claimed`."""
    shown = sent.copy()
    shown.setlist("claims", sent.get("claimed", "").split())
    if (form := sent.get("form")) in STANDARD_FORMS:
        for term in Form(form).terms_lacked:
            shown.pop(term, None)
    return shown


def read_terms(
    state: State,
    author: Team,
    *,
    form: Form,
    parties: list[Team],
    turns: int,
    target: Team | None,
    war_turn: int | None,
    claims: list[str],
    secret: bool,
) -> Terms:
    teams = [team for team in state.teams.values() if team == author or team in parties]
    if fault := fault_in_terms(form, [team.code for team in teams], target.code if target else None, war_turn, secret):
        raise Invalid.field(*fault)
    if war_turn and war_turn > state.calendar.last_turn:
        raise Invalid.field("war_turn", f"The game ends with the {date_of(state, state.calendar.last_turn)} turn.")
    require_war_within_term(state, war_turn, turns)
    return Terms(form, teams, turns, target, war_turn, _read_claims(state, form, teams, claims), secret)


def _read_claims(state: State, form: Form, teams: list[Team], typed: list[str]) -> tuple[tuple[Team, Area], ...]:
    if bool(typed) != form.names_areas:
        raise Invalid.field("claims", f"The {form.label} names no areas." if typed else "Choose at least one area.")
    claimants: dict[Area, Team] = {}
    for claim in typed:
        team, area = _read_claim(state, claim)
        if team not in teams:
            raise Invalid.field("claims", f"{team.at_start} must be a party to claim {area.in_words}.")
        if claimants.setdefault(area, team) != team:
            raise Invalid.field("claims", f"{area.at_start} can be given to only one power.")
    if form is Form.SPHERE and len(set(claimants.values())) > 1:
        raise Invalid.field("claims", "A sphere belongs to one power. Draft a treaty for each.")
    return tuple(sorted(((team, area) for area, team in claimants.items()), key=lambda c: (c[0].made, c[1].name)))


def _read_claim(state: State, claim: str) -> tuple[Team, Area]:
    code, _, key = claim.partition(":")
    team, area = state.teams.get(code.strip()), board.areas(state).get(key.strip())
    if team is None or area is None:
        raise Invalid.field("claims", f'"{claim}" is not a power and an area of this game, such as "britain:egypt".')
    if area.is_sea or area.status == Status.HOME:
        what = "a sea" if area.is_sea else "a power's home territory"
        raise Invalid.field("claims", f"{area.does('is')} {what}, which no treaty can give away.")
    return team, area
