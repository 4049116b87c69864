from collections import Counter
from collections.abc import Iterator

from engine.gametype import Invariant
from engine.models import Amendment
from engine.state import State
from games.gunboat.selectors.rulebook import settings
from mapboard.models import Involvement


def areas_are_not_overfull(state: State) -> Iterator[str]:
    most = settings(state).max_involvements
    for area, count in Counter(row.area for row in state.rows(Involvement)).items():
        if count > most:
            yield f"{area.name} is full: at most {most} powers may be involved there."


INVARIANTS = (Invariant((Involvement, Amendment), areas_are_not_overfull),)
