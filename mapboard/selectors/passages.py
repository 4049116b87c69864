"""A strait, a canal or a canal site as one viewer may know it."""

from dataclasses import dataclass

from engine.audience import Viewer
from engine.models import Team
from engine.selectors.clock import date_of
from engine.state import State
from mapboard.models import Area, Passage, Site, SiteSurvey
from mapboard.rules.topology import PassageKind
from mapboard.selectors import board, routes
from mapboard.selectors.overlay import passage_state


@dataclass(frozen=True)
class Waterway:
    """`suitable` is None unless it is a site whose ground the viewer knows."""

    key: str
    name: str
    is_canal: bool
    stage: str
    opens: str
    joins: list[Area]
    shores: list[Area]
    commanders: list[Team]
    closures: list[tuple[Team, list[Team]]]
    suitable: bool | None


def site_survey(state: State, passage: Passage, team: Team) -> SiteSurvey | None:
    return next((row for row in state.grouped(SiteSurvey, "passage_id", passage.id) if row.team == team), None)


def is_suitable(state: State, passage: Passage) -> bool:
    """A site that the scenario does not mention is suitable."""
    return all(site.suitable for site in state.grouped(Site, "passage_id", passage.id))


def waterway(viewer: Viewer, passage: Passage) -> Waterway:
    state, areas = viewer.state, board.areas(viewer.state)
    commanders, stage = routes.commanders(state, passage), passage_state(state, passage)
    closers = {team: routes.closers(state, passage, team) for team in state.teams.values()}
    closures = [(power, [team for team in closers if power in closers[team]]) for power in commanders]
    knows_ground = viewer.is_control or (viewer.team is not None and site_survey(state, passage, viewer.team))
    return Waterway(
        key=passage.key,
        name=passage.name,
        is_canal=passage.kind == PassageKind.CANAL,
        stage=stage,
        opens=date_of(state, passage.opens_turn) if stage == "building" else "",
        joins=[areas[key] for key in passage.joins],
        shores=[areas[key] for key in passage.commanded_by],
        commanders=commanders,
        closures=[(power, barred) for power, barred in closures if barred],
        suitable=is_suitable(state, passage) if stage == "unbuilt" and knows_ground else None,
    )
