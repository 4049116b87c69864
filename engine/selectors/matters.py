from engine.audience import Viewer
from engine.models import Entry, Matter
from engine.state import State

QUESTION = "question"


def open_matters(viewer: Viewer) -> list[Matter]:
    return viewer.state.fetch(viewer.state.query(Matter).filter(open=True)) if viewer.is_control else []


def last_answered(viewer: Viewer, *, most: int) -> list[tuple[Matter, str]]:
    """The newest answers, each with the umpire who gave it."""
    state = viewer.state
    answered = state.query(Matter).filter(open=False).exclude(answer="").order_by("-version")[:most]
    found = state.fetch(answered) if viewer.is_control else []
    umpires = _umpires(state, found)
    return [(matter, umpires.get(matter.version, "")) for matter in found]


def closed_by(state: State, matter: Matter) -> str:
    return _umpires(state, [matter]).get(matter.version, "")


def correspondence(viewer: Viewer, *, most: int = 5) -> list[Matter]:
    """A team's own questions, and whatever Control has answered it, newest first."""
    if viewer.team is None:
        return []
    own = viewer.state.query(Matter, team=viewer.team)
    return viewer.state.fetch((own.filter(kind=QUESTION) | own.exclude(answer="")).order_by("-version")[:most])


def _umpires(state: State, matters: list[Matter]) -> dict[int, str]:
    closings = state.query(Entry).filter(number__in=[matter.version for matter in matters])
    return dict(closings.values_list("number", "actor_name"))
