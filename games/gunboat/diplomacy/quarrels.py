"""What fighting does for a casus belli: it counts as used, and a Strong one scores (rulebook sections 10 and 13)."""

from collections.abc import Sequence

from engine.core.acts import Act
from engine.models import Team
from engine.store.state import State
from games.gunboat.diplomacy.relations import support_for
from games.gunboat.missions import wars
from games.gunboat.models import Claim, Fight, War
from teams.services.support import change_support
from treaties.models import Cause
from treaties.rules import Grade, Ground
from treaties.selectors.causes import causes_between


def note_fight(act: Act, fight: Fight, engaged: Sequence[Team]) -> None:
    """As the dice are rolled. `engaged` are the powers with units of their own in it."""
    state = act.state
    parties = [state.teams[code] for side in fight.sides for code in side]
    for team in parties:
        for other in parties:
            if fight in wars.fights_between(state, team, other):
                _use(state, team, other)
    for war in wars.open_wars(state):
        if fight in wars.fights_in(state, war):
            for team in engaged:
                _fight_in(act, war, team)


def note_attack(act: Act, claim: Claim) -> None:
    """The roll to capture a colony is fighting too."""
    if claim.war:
        _fight_in(act, claim.war, claim.team)


def credit_fighting(state: State, cause: Cause) -> None:
    """Control may rule on an intrusion or a breach only after the power that was wronged has fought over it."""
    if cause.ground in (Ground.SPHERE, Ground.BREACH):
        fought = any(fight.verdict for fight in wars.fights_between(state, cause.holder, cause.against))
        cause.change(acted_on=fought)


def is_being_fought(state: State, cause: Cause) -> bool:
    """Whether a war or a clash that has run past its step may yet use it."""
    fights = wars.fights_between(state, cause.holder, cause.against)
    return bool(wars.war_between(state, cause.holder, cause.against)) or any(not each.verdict for each in fights)


def _fight_in(act: Act, war: War, team: Team) -> None:
    state = act.state
    for enemy in wars.opponents_in(state, war, team):
        _use(state, team, enemy)
        for cause in causes_between(state, team, enemy):
            if cause.score == Cause.Score.AWAITED:
                cause.change(score=Cause.Score.MADE)
                if points := support_for(state, Grade.STRONG):
                    change_support(act, team, points, f"Fighting {enemy.in_words} with a Strong casus belli")


def _use(state: State, team: Team, enemy: Team) -> None:
    for cause in causes_between(state, team, enemy):
        if not cause.acted_on:
            cause.change(acted_on=True)
