"""Team shuffles and resignations (rulebook sections 3 and 13). A seat belongs to the team, so nobody signs in again."""

from collections.abc import Mapping
from functools import partial

from engine.choices import services as choices
from engine.choices.selectors import open_choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import EVERYONE
from engine.core.feature import ChoiceKind
from engine.matters.services import separately
from engine.models import Choice, Team
from engine.news import services as news
from engine.refusals import Invalid, Refusal
from engine.store.state import State
from engine.wording import capital, sentence
from teams.models import Office, Shuffle
from teams.rules import TeamPost
from teams.selectors import (
    adjective_of,
    holders_of,
    leader_of,
    offices_of,
    plan_of,
    power_of,
    shuffle_due,
    shuffle_of,
)
from teams.services import offices


def call(act: Act, team: Team, reason: str, *, succeeded: TeamPost | None = None) -> None:
    """A second cause in the same turn joins the first. `succeeded` is a post that has just passed to an heir."""
    shuffle = shuffle_due(act.state, team) or shuffle_of(act.state, team) or Shuffle(team=team, turn=act.state.turn)
    shuffle.change(
        reasons=list(dict.fromkeys([*shuffle.reasons, sentence(reason)])),
        succeeded=[*shuffle.succeeded, *([succeeded.value] if succeeded else [])],
    )
    text = (
        f"{team.at_start} has had its shuffle for this turn" if shuffle.done else f"A shuffle is due in {team.in_words}"
    )
    act.record(f"{text}: {sentence(reason)}", EVERYONE, about=[team.code])


def amend(act: Act, holders: Mapping[TeamPost, str]) -> None:
    shuffle = require_due(act.state, act.team)
    plan = plan_of(act.state, shuffle)
    spellings = {person.casefold(): person for person in plan.people}
    after = {post: holders.get(post, holder) for post, holder in plan.after.items()}
    after = {post: spellings.get(holder.casefold(), holder) for post, holder in after.items()}
    if fault := plan.fault_in(after):
        raise Invalid.field(*fault)
    if after != plan.after:
        shuffle.change(amended={post.value: holder for post, holder in after.items()})
        act.record(f"The shuffle proposed for {act.team.in_words} is amended.", EVERYONE)


def require_due(state: State, team: Team) -> Shuffle:
    if (shuffle := shuffle_due(state, team)) is None:
        raise Refusal(f"No shuffle is due in {team.in_words}.")
    return shuffle


def make(shuffle: Shuffle, act: Act) -> None:
    state, team = act.state, shuffle.team
    plan, leader = plan_of(state, shuffle), leader_of(state, team)
    heirs = {office.kind for office in offices_of(state, team) if office.post in shuffle.succeeded and office.character}
    offices.hand_over(state, team, plan.after, "Shuffled", fixed=heirs)
    if plan.after[plan.leader] == plan.before[plan.leader] and leader.post not in shuffle.succeeded:
        # With nobody to hand over to, the same player goes on as a new character.
        offices.install(state, leader, leader.player, "", "Shuffled")
    shuffle.change(done=True)
    choices.cancel(act, RESIGNATION, team.code)
    cabinet = [f"{o.title}, {offices.in_words(o)}" for o in offices_of(state, team) if offices.in_words(o)]
    body = " ".join([*shuffle.reasons, *([sentence(f"The list reads: {'; '.join(cabinet)}")] if cabinet else [])])
    news.bulletin(act, f"A new {adjective_of(state, team)} government", body, about=[team.code])


def make_the_rest(locked: LockedGame) -> None:
    for shuffle in locked.state.rows(Shuffle):
        if not shuffle.done:
            separately(locked, "shuffles.make", partial(make, shuffle), team=shuffle.team)


def resign(act: Act, office: Office, reason: str) -> None:
    """Control finds the minister other work, or shuffles the team."""
    state, team = act.state, act.team
    if office.kind is TeamPost.HEAD_OF_STATE and power_of(state, team).kind.is_crowned:
        raise Refusal("A crowned head does not resign. Ask Control about an abdication.")
    if office.post in resignations_of(state, team):
        raise Refusal(f"The {office.title} has already resigned, and Control is considering it.")
    holders = holders_of(state, team)
    others = [o for o in offices_of(state, team) if not o.kind.is_a_head and holders[o.kind] != holders[office.kind]]
    swaps = {} if office.kind.is_a_head else {other.post: f"Change places with the {other.title}" for other in others}
    body = f"{office.at_start} has resigned. {sentence(reason) if reason else ''}".strip()
    choices.ask(
        act,
        RESIGNATION,
        None,
        f"A resignation in {team.in_words}",
        f"{body} To send the player to another team, use the Politics tab.",
        {"shuffle": "Shuffle the team", **swaps, "stay": "Leave the offices as they are"},
        default=next(reversed(swaps), "shuffle"),
        due=state.timetable.periods[-1].key,
        subject=team.code,
        post=office.post,
    )
    news.bulletin(act, f"{team.at_start}: the {office.title} resigns", body, about=[team.code])


def resignations_of(state: State, team: Team) -> list[str]:
    waiting = (
        choice for choice in open_choices(state) if (choice.kind, choice.subject) == (RESIGNATION.name, team.code)
    )
    return [choice.details["post"] for choice in waiting]


def _settle_resignation(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    team, post = state.teams[choice.subject], TeamPost(choice.details["post"])
    office = offices.require_office(state, team, post)
    if picked == ["shuffle"]:
        call(act, team, f"The {office.title} has resigned")
    elif picked == ["stay"]:
        act.record(f"{capital(office.of_its_power)} stays in office after all.", EVERYONE, about=[team.code])
    else:
        other, holders = offices.require_office(state, team, TeamPost(picked[0])), holders_of(state, team)
        swapped = holders | {post: holders[other.kind], other.kind: holders[post]}
        offices.hand_over(state, team, swapped, "Moved after a resignation", fixed=set())
        act.record(
            f"In {team.in_words} the {office.title} and the {other.title} change places.", EVERYONE, about=[team.code]
        )


RESIGNATION = ChoiceKind("resignation", _settle_resignation)
