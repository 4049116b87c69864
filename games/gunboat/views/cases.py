"""What Send Another Gunboat puts in Control's queue, and the posts of its Control team."""

from collections.abc import Iterator

from engine.audience import Viewer
from engine.desk import Case, MatterKind, Post, Shortcut, Urgency
from engine.selectors.clock import has_reached
from engine.state import State
from engine.wording import counted
from finance.services import DIFFERENCE
from games.gunboat.models import Claim, Prospect
from games.gunboat.selectors.claims import ClaimLine, claim_lines
from games.gunboat.selectors.wars import open_fights
from games.gunboat.views.diplomacy import causes_to_grade
from treaties.services.drafts import SECRET_TREATY

POSTS = (
    Post("head", "Head"),
    Post("map", "Map", ("claims", "teams", "cession", "revolt", "place")),
    Post("war", "War", ("fights", "war", "peace", "submarines")),
    Post(
        "politics", "Politics", ("causes", "treaties", SECRET_TREATY, "unrest", "revolution", "growth", "resignation")
    ),
    Post("finance", "Finance", (DIFFERENCE, "debt", "retrenchment", "sheets", "loose_end")),
    Post("news", "News", ("reaper", "inventions", "news")),
)
PROFORMAS = MatterKind(DIFFERENCE, "Proforma", Urgency.PLAYERS_WAIT, "gunboat/cases/proforma.html")
SECRET_TREATIES = MatterKind(SECRET_TREATY, "Secret treaty", Urgency.SPARE_TIME)


def claims(viewer: Viewer) -> Iterator[Case]:
    for claim in claim_lines(viewer):
        if claim.stage != Claim.Stage.SETTLED:
            ready, fields = not claim.waits_for, {"area": claim.area, "team": claim.team.code}
            label, action = ("Apply", "claims.apply") if claim.outcome else ("Roll", "claims.roll")
            yield Case(
                key=f"claim-{viewer.state.turn}-{claim.area}-{claim.team.code}",
                kind="claims",
                label="Claim",
                summary=f"{claim.area_name}, {claim.aim.label}",
                standing=_standing(claim),
                urgency=Urgency.DEADLINE if ready else Urgency.COMING,
                template="gunboat/cases/claim.html",
                facts={"claim": claim},
                team=claim.team,
                shortcut=Shortcut(label, action, fields) if ready else None,
            )


def fights(viewer: Viewer) -> Iterator[Case]:
    for fight in open_fights(viewer.state):
        yield Case(
            key=f"fight-{fight.key}",
            kind="fights",
            label="Battle",
            summary=fight.title,
            standing="rolled" if fight.verdict else "",
            urgency=Urgency.PLAYERS_WAIT if fight.held else Urgency.DEADLINE,
            template="gunboat/cases/fight.html",
            facts={"fight": fight},
        )


def causes(viewer: Viewer) -> Iterator[Case]:
    """A cause scores when war is declared, so its grade presses from the time out until lock C."""
    grading = causes_to_grade(viewer)
    for cause in grading["causes"]:
        yield Case(
            key=f"cause-{cause.number}",
            kind="causes",
            label="Casus belli",
            summary=f"against {cause.against.in_words}: {cause.why}",
            urgency=_during(viewer.state, "time_out", "military"),
            template="gunboat/cases/cause.html",
            facts={**grading, "cause": cause},
            team=cause.holder,
        )


def travellers(viewer: Viewer) -> Iterator[Case]:
    state = viewer.state
    if prospects := state.rows(Prospect):
        yield Case(
            key=f"teams-{state.turn}",
            kind="teams",
            label="TEAMs",
            summary=f"{counted(len(prospects), 'TEAM')} to look over before step 12",
            urgency=Urgency.COMING if has_reached(state, "wars") else Urgency.SPARE_TIME,
            template="gunboat/cases/travellers.html",
            facts={"prospects": prospects},
        )


def _during(state: State, *periods: str) -> Urgency:
    return Urgency.DEADLINE if state.period.key in periods else Urgency.COMING


def _standing(claim: ClaimLine) -> str:
    if claim.outcome:
        return f"{claim.outcome.face}: {'succeeds' if claim.outcome.success else 'fails'}"
    return "contested" if claim.contested or not claim.test else f"{round(claim.test.odds * 100)}%"
