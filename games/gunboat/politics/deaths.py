"""The secret death list (rulebook section 13). The character dies, and the player stays in the team."""

from functools import partial

from engine.choices import services as choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import CONTROL
from engine.core.calendar import date_of, has_reached
from engine.core.caretaker import caretaken
from engine.core.feature import ChoiceKind
from engine.matters.services import separately
from engine.models import Choice, Team
from engine.news import services as news
from engine.refusals import Invalid, Refusal
from engine.wording import capital, sentence
from games.gunboat.scenario.contents import Scenario
from teams.models import Death
from teams.rules import TeamPost
from teams.selectors import offices_of
from teams.services import offices, shuffles

VISIT = (
    "The Reaper speaks in capitals: “YOUR TERM OF OFFICE IS OVER. NO, THERE IS NO APPEAL.” "
    "Release the news after the visit."
)

# The Reaper needs time to robe and cross the hall before the news is due, at step 13.
CUE_PERIOD = "wars"


def lay_out(act: Act, scenario: Scenario) -> None:
    rules = scenario.rulebook.settings
    Death.objects.bulk_create(
        Death(
            key=f"death-{number}",
            team=act.state.teams[death.power],
            post=death.post,
            turn=(death.year - rules.first_year) // rules.years_per_turn + 1,
            successor=death.successor,
            title=death.title,
        )
        for number, death in enumerate(scenario.politics.deaths, start=1)
    )


def cue_the_reaper(locked: LockedGame) -> None:
    for death in locked.state.rows(Death):
        if not death.announced and death.turn <= locked.state.turn:
            separately(locked, "deaths.cue", partial(_cue, death))


def add(act: Act, *, team: Team, post: TeamPost, turn: int | None, successor: str) -> None:
    state = act.state
    office, turn = offices.require_office(state, team, post), state.turn if turn is None else turn
    if not state.turn <= turn <= state.calendar.last_turn:
        raise Invalid.field("turn", f"Choose a turn from {state.turn} to {state.calendar.last_turn}.")
    if any((d.team, d.post, d.turn, d.announced) == (team, post, turn, False) for d in state.rows(Death)):
        raise Refusal("That death is already on the list.")
    death = Death.objects.create(key=f"added-{act.number}", team=team, post=post, turn=turn, successor=successor)
    act.record(f"{capital(office.of_its_power)} is put on the death list for {date_of(state, turn)}.", CONTROL)
    if turn == state.turn and has_reached(state, CUE_PERIOD):
        _cue(death, act)


def strike(act: Act, *, death: Death) -> None:
    _close_cue(act, death)
    office = offices.require_office(act.state, death.team, TeamPost(death.post))
    act.record(f"{capital(office.of_its_power)} is struck off the death list.", CONTROL)
    death.delete()


def announce(act: Act, *, death: Death) -> None:
    _close_cue(act, death)
    state, team = act.state, death.team
    office = offices.require_office(state, team, TeamPost(death.post))
    name = office.character or f"The {office.title}"
    headline = f"Death of {office.character}" if office.character else f"{team.at_start} mourns its {office.title}"
    body = f"{office.at_start} has died."
    # An heir who has come to the office by another road cannot succeed to it.
    successor = death.successor if death.successor != office.character else ""
    heir = sentence(f"The office passes to {successor}") if successor else ""
    # The dead hold no other office, and an heir from the cabinet gives up the old one.
    for other in offices_of(state, team):
        if other != office and other.character and other.character in (office.character, successor):
            offices.install(state, other, other.player, "", "Promoted" if other.character == successor else "Died")
    offices.install(state, office, office.player, successor, "Died", ends=True)
    if death.title:
        office.change(title=death.title)
    death.change(announced=True, turn=state.turn)
    weight = news.MOMENTOUS if office.kind is TeamPost.HEAD_OF_STATE else news.NOTABLE
    news.bulletin(
        act, headline, f"{team.at_start} is in mourning. {body} {heir}".strip(), weight=weight, about=[team.code]
    )
    if office.kind.is_a_head:
        shuffles.call(act, team, f"{name} has died", succeeded=office.kind)


def _cue(death: Death, act: Act) -> None:
    office = offices.require_office(act.state, death.team, TeamPost(death.post))
    who = offices.in_words(office)
    title, errand = f"Send the Reaper to {death.team.in_words}", VISIT
    if death.team in caretaken(act.state):
        title, errand = (
            f"A death in {death.team.in_words}",
            "A caretaker plays that power, so there is nobody to visit.",
        )
    choices.ask(
        act,
        REAPER,
        None,
        title,
        f"The {office.title}{f', {who},' if who else ''} is to die. {errand}",
        {"release": "Release the news", "later": "Put it off a turn", "spare": "Strike it out"},
        default="release",
        due="planning" if has_reached(act.state, "planning") else "events",
        subject=death.key,
    )
    act.record(f"The Reaper is wanted for {office.of_its_power}.", CONTROL)


def _close_cue(act: Act, death: Death) -> None:
    if death.announced:
        raise Refusal("That death has already been announced.")
    choices.cancel(act, REAPER, death.key)


def _settle(act: Act, choice: Choice, picked: list[str]) -> None:
    death = act.state.index(Death, "key")[choice.subject]
    if picked == ["later"]:
        death.change(turn=act.state.turn + 1)
    else:
        (announce if picked == ["release"] else strike)(act, death=death)


REAPER = ChoiceKind("reaper", _settle)
