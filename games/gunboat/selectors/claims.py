"""The odds of a claim, and the claims under way (rulebook section 6)."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.audience import Viewer
from engine.models import Team
from engine.rules.dice import Modifier, Outcome, Threshold
from engine.state import State
from games.gunboat.models import Claim
from games.gunboat.rules.colonies import Bid, Invasion, possession_test, protectorate_test
from mapboard.models import Area, Force
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from mapboard.selectors.survey import knows


@dataclass(frozen=True)
class ClaimLine:
    """A claim as one viewer sees it. Its odds would betray a hidden value, so they may be missing."""

    area: str
    area_name: str
    team: Team
    aim: Status
    forces: str
    stage: str
    contested: bool
    test: Threshold | None
    outcome: Outcome | None


def claim_test(
    state: State, team: Team, area: Area, aim: Status, forces: Sequence[Force] = (), *, more_units: int = 0
) -> Threshold:
    mood = board.mood_towards(state, area, team)
    if aim is Status.POSSESSION:
        return possession_test(Invasion(area.defence, board.tally(forces), mood))
    beside = (force for other in board.neighbours(state, area) for force in board.forces_in(state, other))
    adjacent = any(force.team == team and force.type.is_ship == force.area.is_sea for force in beside)
    return protectorate_test(Bid(area.political, board.live_units(state, area)[team.code] + more_units, adjacent, mood))


def test_of(state: State, claim: Claim) -> Threshold:
    return claim_test(state, claim.team, claim.area, claim.status, forces_sent(state, claim))


def forces_sent(state: State, claim: Claim) -> list[Force]:
    return [force for force in board.forces_of(state, claim.team) if force.key in claim.forces]


def claims_of_turn(state: State) -> list[Claim]:
    """In map order."""
    claims = (claim for claim in state.grouped(Claim, "turn", state.turn) if claim.stage != Claim.Stage.DROPPED)
    return sorted(claims, key=lambda claim: (claim.area.made, claim.team.made))


def open_claims(state: State) -> list[Claim]:
    return [claim for claim in claims_of_turn(state) if claim.is_open]


def is_contested(state: State, claim: Claim) -> bool:
    return any(other.area == claim.area and other != claim for other in open_claims(state))


def outcome_of(claim: Claim) -> Outcome | None:
    if (stored := claim.result) is None:
        return None
    return Outcome(**{**stored, "modifiers": tuple(Modifier(**modifier) for modifier in stored["modifiers"])})


def claim_lines(viewer: Viewer) -> list[ClaimLine]:
    state = viewer.state
    return [
        ClaimLine(
            area=claim.area.key,
            area_name=claim.area.name,
            team=claim.team,
            aim=claim.status,
            forces=board.in_words(forces_sent(state, claim)),
            stage=claim.stage,
            contested=claim.is_open and is_contested(state, claim),
            test=test_of(state, claim) if viewer.is_control or knows(state, claim.area, viewer.team) else None,
            outcome=outcome_of(claim),
        )
        for claim in claims_of_turn(state)
    ]
