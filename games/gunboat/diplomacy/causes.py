"""Casus belli: how they arise, what acting on one does, and what ignoring one costs (rulebook sections 10 and 13)."""

from functools import partial

from engine.choices import services as choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import CONTROL
from engine.core.calendar import date_of
from engine.core.feature import ChoiceKind
from engine.matters import services as matters
from engine.models import Choice, Team
from engine.store.state import State
from engine.wording import names_of
from games.gunboat.diplomacy import breaches
from games.gunboat.diplomacy.quarrels import credit_fighting, is_being_fought
from games.gunboat.diplomacy.relations import allies_of, binding_alliances, grade_joined, is_unscored, support_for
from games.gunboat.rulebook.selectors import settings
from mapboard.models import Area
from teams.services.support import change_support
from treaties.models import Attack, Cause, Treaty
from treaties.rules import Form, Grade, Ground, last_turn_of_cause
from treaties.selectors import duties
from treaties.selectors.causes import attack_by, attacks, best_cause, causes_between, live_causes, war_began
from treaties.selectors.treaties import (
    are_friends,
    first_turn_if_signed_now,
    in_force,
    members_of,
    parties_of,
    term_of,
    title_of,
)
from treaties.services import causes, drafts


def grant_cause(act: Act, holder: Team, against: Team, ground: Ground, why: str) -> None:
    """`why` is a public sentence. The same grievance is not granted twice in a turn."""
    state = act.state
    existing = causes_between(state, holder, against, last_turn_of_cause(state.turn, state.period.step))
    if holder != against and not any(cause.why.rstrip(".") == why.rstrip(".") for cause in existing):
        credit_fighting(state, causes.grant(act, holder, against, ground, why))


def go_to_war(act: Act, team: Team, enemy: Team) -> None:
    """What a declaration does to causes and treaties. Whether it is allowed is the caller's to check."""
    state = act.state
    if attack_by(state, team, enemy):
        return
    cause, owed = best_cause(state, team, enemy), duties.duties(state, team, enemy, state.turn)
    in_defence = _answers_an_attack(state, team, enemy, owed)
    _publish_invoked(act, team, enemy, owed, own_cause=cause is not None)
    if rests_on := cause or (_cause_of_duty(act, team, enemy, owed) if owed else None):
        _score_on_declaring(act, rests_on)
    for used in causes_between(state, team, enemy):
        used.change(declared=True, last_turn=state.turn)
    Attack.objects.create(
        team=team,
        enemy=enemy,
        turn=state.turn,
        period=state.calendar.period,
        own_cause=cause is not None,
        in_defence=in_defence,
    )
    if not attack_by(state, enemy, team):
        grant_cause(
            act, enemy, team, Ground.ATTACKED, f"{team.at_start} declared war on {enemy.in_words} in {date_of(state)}"
        )
    _flag_breaches_by_war(act)


def take_back_war(act: Act, team: Team, enemy: Team) -> None:
    """A power that backs down has attacked nobody. It has not used its cause, nor done its duty by an ally."""
    state = act.state
    if (attack := attack_by(state, team, enemy)) is None:
        return
    for cause in causes_between(state, enemy, team):
        if (cause.ground, cause.turn, cause.period) == (Ground.ATTACKED, attack.turn, attack.period):
            cause.change(stage=Cause.Stage.REVOKED)
            causes.announce(act, cause, f"{enemy.at_start} is not attacked, and loses that casus belli.")
    breaches.unflag(act, _declared(attack))
    attack.delete()
    reopen_causes(state, team, enemy)
    for cause in causes_between(state, team, enemy):
        if cause.ground == Ground.TREATY_DUTY:
            cause.change(acted_on=False)


def reopen_causes(state: State, team: Team, enemy: Team) -> None:
    """After a war that was never fought, they may still be settled or waived before they lapse as ignored."""
    for cause in causes_between(state, team, enemy):
        score = Cause.Score.NONE if cause.score == Cause.Score.AWAITED else cause.score
        cause.change(declared=False, score=score)


def note_intrusion(act: Act, team: Team, area: Area, *, investing: bool = False) -> None:
    """An Agent, an investment or a claim. A TEAM goes where chance sends it, and is no intrusion."""
    state = act.state
    for each in duties.claims_infringed(state, team, area, state.turn, investing=investing):
        reserved = f"{'in the sphere' if each.treaty.form == Form.SPHERE else 'the claim'} of {each.claimant.in_words}"
        deed = f"{team.at_start} has meddled in {area.in_words}, which it recognised as {reserved}."
        breaches.flag(act, each.treaty, team, deed)
    for each in duties.spheres_entered(state, team, area, state.turn, investing=investing):
        _suggest_cause(act, each.claimant, team, area)


def flag_unanswered(act: Act, ally: Team, team: Team, enemy: Team) -> None:
    state = act.state
    if attack_by(state, ally, enemy):
        return
    deed = f"{ally.at_start} did not join {team.in_words} against {enemy.in_words}."
    if enemy in allies_of(state, ally):
        deed += " It is allied to both sides, and had to choose."
    for treaty in binding_alliances(state, team, enemy, attacked=True):
        if ally in members_of(state, treaty):
            breaches.flag(act, treaty, ally, deed)


def flag_idle_plotters(locked: LockedGame) -> None:
    """An Offensive Alliance that had a cause in its appointed year, and whose target nobody in it is fighting."""
    state = locked.state
    for treaty in in_force(state, Form.OFFENSIVE):
        members, target = members_of(state, treaty), treaty.target
        if target is None or any(war_began(state, member, target) is not None for member in members):
            continue
        for member in members:
            if treaty in duties.offensive_duties(state, member, target, state.turn):
                deed = (
                    f"{member.at_start} let {date_of(state)} pass without war on {target.in_words}, as did its allies."
                )
                matters.separately(locked, "war.silence", partial(breaches.flag, treaty=treaty, team=member, deed=deed))


def record_peace(act: Act, sides: tuple[list[Team], list[Team]], terms: str) -> None:
    """The outcome of a war has the force of a treaty, and settles every cause between its two sides."""
    state = act.state
    first, second = sides
    if not first or not second:
        return
    treaty = drafts.write(
        act,
        drafts.Terms(Form.PEACE, list(dict.fromkeys([*first, *second])), settings(state).peace_turns),
        stage=Treaty.Stage.SIGNED,
        first_turn=first_turn_if_signed_now(state),
        signed_turn=state.turn,
        outcome=terms,
    )
    for party in parties_of(state, treaty):
        party.change(side=int(party.team not in first))
    for cause in live_causes(state):
        if {cause.holder, cause.against} & {*first} and {cause.holder, cause.against} & {*second}:
            cause.change(stage=Cause.Stage.SETTLED)
    drafts.tell(act, treaty, f"The {title_of(state, treaty)} has the force of a treaty {term_of(state, treaty)}.")


def let_lapse(locked: LockedGame) -> None:
    """After the turn's wars. However many causes a power has ignored, they cost it Support once."""
    state = locked.state
    due: dict[Team, list[Cause]] = {}
    for cause in state.grouped(Cause, "stage", Cause.Stage.LIVE):
        if cause.last_turn <= state.turn and not is_being_fought(state, cause):
            due.setdefault(cause.holder, []).append(cause)
    for holder, lapsing in due.items():
        matters.separately(locked, "causes.lapse", partial(_lapse, lapsing=lapsing), team=holder)


def _lapse(act: Act, lapsing: list[Cause]) -> None:
    state, holder = act.state, lapsing[0].holder
    lapsed = (cause for cause in state.grouped(Cause, "stage", Cause.Stage.LAPSED) if cause.holder == holder)
    docked = any(cause.last_turn == state.turn and cause.costs_if_ignored for cause in lapsed)
    for cause in lapsing:
        cause.change(stage=Cause.Stage.LAPSED)
    for against, cause in {cause.against: cause for cause in lapsing if not cause.declared}.items():
        causes.announce(act, cause, f"The casus belli of {holder.in_words} against {against.in_words} lapses.")
    ignored = dict.fromkeys(cause.against for cause in lapsing if cause.costs_if_ignored)
    if ignored and not docked and (cost := settings(state).support_ignored_cause):
        change_support(act, holder, cost, f"Ignored a casus belli against {names_of(ignored)}")


def _cause_of_duty(act: Act, team: Team, enemy: Team, owed: list[Treaty]) -> Cause:
    """Declaring is all that an alliance asks, so this cause is used from the start."""
    state = act.state
    grade, why = (
        grade_joined(state, team, enemy, state.turn),
        f"It is bound by the {title_of(state, _open_first(owed))}",
    )
    cause = causes.grant(act, team, enemy, Ground.TREATY_DUTY, why)
    cause.change(grade=grade, graded=True, acted_on=True)
    return cause


def _score_on_declaring(act: Act, cause: Cause) -> None:
    if not is_unscored(cause):
        return
    if cause.grade == Grade.STRONG:
        cause.change(score=Cause.Score.AWAITED)
    elif points := support_for(act.state, grade := Grade(cause.grade)):
        cause.change(score=Cause.Score.MADE)
        change_support(act, cause.holder, points, f"War on {cause.against.in_words} with a {grade.label} casus belli")


def _answers_an_attack(state: State, team: Team, enemy: Team, owed: list[Treaty]) -> bool:
    """A declaration sealed at the same lock as the enemy's cannot be an answer to it."""
    covered = {team, *(ally for one in owed for ally in members_of(state, one))}
    return any(
        attack.team == enemy and attack.enemy in covered and attack.period < state.calendar.period
        for attack in attacks(state)
        if not attack.in_defence
    )


def _open_first(treaties: list[Treaty]) -> Treaty:
    return min(treaties, key=lambda treaty: treaty.secret)


def _publish_invoked(act: Act, team: Team, enemy: Team, owed: list[Treaty], *, own_cause: bool) -> None:
    """A secret alliance is invoked by a member that has nothing else to go on, or that joins another's war."""
    state = act.state
    for treaty in owed:
        needed = not own_cause and all(one.secret for one in owed)
        partners = [member for member in members_of(state, treaty) if member != team]
        if treaty.secret and (needed or any(war_began(state, one, enemy) is not None for one in partners)):
            breaches.publish(act, treaty, f"as {team.in_words} goes to war under it")


def _flag_breaches_by_war(act: Act) -> None:
    """Looks at all of the turn's declarations, since one may turn an earlier one into a breach of neutrality."""
    state = act.state
    for attack in attacks(state):
        team, enemy = attack.team, attack.enemy
        for treaty in duties.broken_by_war(
            state, team, enemy, state.turn, own_cause=attack.own_cause, period=attack.period
        ):
            breaches.flag(act, treaty, team, _declared(attack))


def _declared(attack: Attack) -> str:
    return f"{attack.team.at_start} has declared war on {attack.enemy.in_words}."


def _suggest_cause(act: Act, holder: Team, intruder: Team, area: Area) -> None:
    """Unless Control says otherwise the cause is granted, in time to be graded; between friends it is not."""
    state, period = act.state, act.state.calendar.period
    lasts = last_turn_of_cause(state.turn, state.period.step)
    subject = f"{holder.code} {intruder.code} {area.key} {lasts}"
    if any(choice.subject == subject for choice in state.where(Choice, kind=INTRUSION.name)):
        return
    friends = are_friends(state, holder, intruder)
    why = f"{intruder.at_start} has pushed into {area.in_words}, in the sphere of {holder.in_words}."
    question = f"{why} Is that a casus belli?{' The two have a Treaty of Friendship.' * friends}"
    due = next(key for key in ("rebellions", "wars", "planning") if state.timetable.index_of(key) >= period)
    choices.ask(
        act,
        INTRUSION,
        None,
        f"Intrusion into the sphere of {holder.in_words}",
        question,
        {"grant": "Grant a casus belli", "pass": "Let it pass"},
        default="pass" if friends else "grant",
        due=due,
        subject=subject,
        why=why,
    )
    act.record(why, CONTROL, about=[holder.code, intruder.code, area.subject])


def _settle_intrusion(act: Act, choice: Choice, picked: list[str]) -> None:
    holder, intruder = (act.state.teams[code] for code in choice.subject.split()[:2])
    if picked == ["grant"]:
        grant_cause(act, holder, intruder, Ground.SPHERE, choice.details["why"])


INTRUSION = ChoiceKind("causes.intrusion", _settle_intrusion)
