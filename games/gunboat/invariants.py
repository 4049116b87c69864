from collections import Counter
from collections.abc import Iterator

from engine.gametype import Invariant
from engine.state import State
from games.gunboat.models import Claim
from games.gunboat.selectors.claims import claims_of_turn
from games.gunboat.selectors.rulebook import settings
from mapboard.models import Involvement


def areas_are_not_overfull(state: State) -> Iterator[str]:
    most = settings(state).max_involvements
    for area, count in Counter(row.area for row in state.rows(Involvement)).items():
        if count > most:
            yield f"{area.name} is full: at most {most} powers may be involved there."


def no_unit_fights_twice(state: State) -> Iterator[str]:
    for key, count in Counter(key for claim in claims_of_turn(state) for key in claim.forces).items():
        if count > 1:
            yield f"One unit ({key}) would take part in two claims in a turn."


INVARIANTS = (Invariant((Involvement,), areas_are_not_overfull), Invariant((Claim,), no_unit_fights_twice))
