"""Reads a draft's terms from its form, and refuses any that its kind of treaty does not allow."""

from engine.forms import ActionForm, Flag, Whole, Word, Words, team_field, teams_field
from engine.models import Team
from engine.refusals import Invalid
from engine.selectors.clock import date_of
from engine.state import State
from mapboard.models import Area
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from treaties.rules import STANDARD_FORMS, Form
from treaties.services.drafts import Terms, require_war_within_term


class TermsForm(ActionForm):
    form = Word(STANDARD_FORMS)
    parties = teams_field(required=False, help_text="The other powers.")
    turns = Whole(1, 100, required=False, help_text="The term; the scenario's usual one if left out.")
    target = team_field(
        required=False,
        help_text="The power that an alliance is against, or the third power of a Treaty of Neutrality. "
        "A Defensive Alliance without one is against any attacker.",
    )
    war_turn = Whole(1, 999, required=False, help_text="The turn in which an Offensive Alliance declares war.")
    claims = Words(required=False, help_text='For a claim or a sphere: a claimant and an area, as "britain:egypt".')
    secret = Flag(help_text="Only an Offensive Alliance may be secret.")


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
    if len(teams) < 2:
        raise Invalid.field("parties", "Choose at least one other power.")
    if form is Form.NEUTRALITY and len(teams) > 2:
        raise Invalid.field("parties", "A Treaty of Neutrality is between two powers. Choose one other.")
    if secret and form is not Form.OFFENSIVE:
        raise Invalid.field("secret", "Only an Offensive Alliance may be secret.")
    _check_target(form, teams, target)
    _check_war(state, form, war_turn, turns)
    return Terms(form, teams, turns, target, war_turn, _read_claims(state, form, teams, claims), secret)


def _check_target(form: Form, teams: list[Team], target: Team | None) -> None:
    if target is None and form.needs_target:
        raise Invalid.field("target", f"The {form.label} must name the power that it concerns.")
    if target and not form.takes_target:
        raise Invalid.field("target", f"A {form.label} names no third power.")
    if target in teams and target:
        raise Invalid.field("target", f"{target.name} cannot be both a party and the power named.")


def _check_war(state: State, form: Form, war_turn: int | None, turns: int) -> None:
    if war_turn is None and form is Form.OFFENSIVE:
        raise Invalid.field("war_turn", "An Offensive Alliance must name the year of its war.")
    if war_turn and form is not Form.OFFENSIVE:
        raise Invalid.field("war_turn", "Only an Offensive Alliance names a year for war.")
    if war_turn and war_turn > state.calendar.last_turn:
        raise Invalid.field("war_turn", f"The game ends with the {date_of(state, state.calendar.last_turn)} turn.")
    require_war_within_term(state, war_turn, turns)


def _read_claims(state: State, form: Form, teams: list[Team], typed: list[str]) -> tuple[tuple[Team, Area], ...]:
    if bool(typed) != form.names_areas:
        raise Invalid.field("claims", f"The {form.label} names no areas." if typed else "Choose at least one area.")
    claimants: dict[Area, Team] = {}
    for claim in typed:
        team, area = _read_claim(state, claim)
        if team not in teams:
            raise Invalid.field("claims", f"{team.name} must be a party to claim {area.name}.")
        if claimants.setdefault(area, team) != team:
            raise Invalid.field("claims", f"{area.name} can be given to only one power.")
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
        raise Invalid.field("claims", f"{area.name} is {what}, which no treaty can give away.")
    return team, area
