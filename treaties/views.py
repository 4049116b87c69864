from engine.audience import Viewer
from engine.gametype import PLAYERS, Context, Panel
from teams.selectors import signatories_of
from treaties.selectors.documents import documents


def chart(viewer: Viewer) -> Context:
    return {"treaties": [document for document in documents(viewer) if document.in_force]}


def papers(viewer: Viewer) -> Context:
    team = viewer.team
    own = [paper for paper in documents(viewer) if viewer.is_privy(*(party.team for party in paper.parties))]
    return {"treaties": own, "signatories": signatories_of(viewer.state, team) if team else []}


TREATY_PANELS = (
    Panel("treaty-chart", "treaties/panels/chart.html", chart, public=True),
    Panel("treaty-papers", "treaties/panels/papers.html", papers, PLAYERS),
)
