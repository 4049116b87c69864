from engine.audience import Viewer
from engine.models import Matter


def open_matters(viewer: Viewer) -> list[Matter]:
    return viewer.state.fetch(viewer.state.query(Matter).filter(open=True)) if viewer.is_control else []


def correspondence(viewer: Viewer, *, most: int = 5) -> list[Matter]:
    """A team's own questions, and whatever Control has answered it, newest first."""
    if viewer.team is None:
        return []
    own = viewer.state.query(Matter, team=viewer.team)
    return viewer.state.fetch((own.filter(kind="question") | own.exclude(answer="")).order_by("-version")[:most])
