"""The ladder, the month's business, the facts of the board and the timeline."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from django.http import HttpRequest

from engine.choices.selectors import open_choices
from engine.clock.selectors import not_ready
from engine.core.audience import Viewer
from engine.core.feature import EVERY_ROLE, PLAYERS, TEAMS_ONLY, Context, HallSlide, Page, Panel
from engine.refusals import NotFound
from engine.store.state import State
from engine.wording import Named
from games.coalitions import selectors
from games.coalitions.models import Effect, Milestone, Option, PeaceOffer, Report
from games.coalitions.rules.facts import FACTS, SECTIONS, Poland
from games.coalitions.rules.powers import COURTED, PRINCIPALS, Allegiance, Nation, Player, may_stand
from games.coalitions.selectors import Prospect, date, ladder


@dataclass(frozen=True)
class Badge(Named):
    """A power in the shape that the `power` filter shows."""

    key: str
    name: str
    flag: str
    colour: str = ""


BADGES = {p: Badge(p.value, p.label, "ottoman" if p is Nation.OTTOMANS else p.value) for p in Nation}


def rungs(viewer: Viewer) -> Context:
    state = viewer.state
    return {
        "rungs": [
            (status, [_power(state, p) for p, at in ladder(state).items() if at is status]) for status in Allegiance
        ],
        "options": [(Nation(each.power).in_words, date(state, each.last_month)) for each in state.rows(Option)],
        "verdict": "" if state.calendar.finished else selectors.VERDICTS[selectors.verdict_now(state)],
    }


def power_card(viewer: Viewer, subject: str) -> Context:
    if subject not in BADGES:
        raise NotFound("There is no such power.")
    state, power = viewer.state, Nation(subject)
    owed = selectors.owes_passage(state, power) and selectors.standing(state, power).expeditions
    return {
        "each": _power(state, power),
        "statuses": [
            status for status in Allegiance if may_stand(power, status) and status is not ladder(state)[power]
        ],
        "may_act": viewer.role in PLAYERS and not state.calendar.finished,
        "may_call": owed and viewer.code == Player.FRENCH,
    }


def business(viewer: Viewer) -> Context:
    state, team = viewer.state, viewer.team
    if state.calendar.finished:
        return {}
    step, tests = state.period.key, selectors.conquest_tests(state)
    due = selectors.untested(state) if step == "conquest" else []
    mine = team is not None and step == team.code and not open_choices(state)
    return {
        "date": date(state, state.turn),
        "me": team,
        "opening": step == "conquest" and state.turn == 1,
        "campaigning": step == "campaign",
        "ready": team not in not_ready(state),
        "tests": [(BADGES[p], tests[p]) for p in due if viewer.is_privy(selectors.player_of(state, p))],
        "prospects": _open_prospects(state, Player(step)) if mine else [],
        "terms": [
            {
                "power": BADGES[Nation(terms.power)],
                "version": terms.version,
                "proposals": [
                    (state.teams[who], p["text"], Effect(p["effect"])) for who, p in sorted(terms.proposals.items())
                ],
                "disputed_surrender": [p["effect"] for p in terms.proposals.values()].count(Effect.CONQUEST) == 1,
                "unanswered_by": [other for code, other in state.teams.items() if code not in terms.proposals],
                "theirs": team is not None and Player(team.code).other in terms.proposals,
            }
            for terms in state.rows(PeaceOffer)
        ],
    }


def odds(viewer: Viewer) -> Context:
    if viewer.state.calendar.finished:
        return {}
    british, french = (selectors.prospects(viewer.state, player) for player in (Player.BRITISH, Player.FRENCH))
    barred: dict[str, list[Badge]] = {}
    for power in COURTED:
        if why := british[power].barred:
            barred.setdefault(why, []).append(BADGES[power])
    rows = [(BADGES[power], british[power], french[power]) for power in COURTED if not british[power].barred]
    return {"rows": rows, "barred": barred.items()}


def facts(viewer: Viewer) -> Context:
    state = viewer.state
    known = selectors.facts_of(state)
    return {
        "finished": state.calendar.finished,
        "polands": list(Poland),
        "sections": [
            {
                "key": report.section,
                "name": SECTIONS[report.section],
                "badge": next((badge for badge in BADGES.values() if badge.key == report.section), None),
                "version": report.version,
                "facts": [
                    (name, fact.metadata["label"], type(fact.default).__name__, getattr(known, name))
                    for name, fact in FACTS.items()
                    if fact.metadata["section"] == report.section
                ],
            }
            for report in state.rows(Report)
        ],
    }


def timeline(viewer: Viewer) -> Context:
    state = viewer.state
    months = state.calendar.last_turn

    def spells(power: Nation) -> list[Context]:
        moves = [each for each in state.grouped(Milestone, "power", power) if each.status]
        bounds = pairwise([*(max(1, move.turn) for move in moves), state.turn + 1])
        return [
            {
                "status": Allegiance(move.status),
                "since": date(state, start),
                "width": round(100 * (end - start) / months, 2),
            }
            for move, (start, end) in zip(moves, bounds, strict=True)
            if end > start
        ]

    years = range(1, months + 1, 12)
    told = [each for each in state.rows(Milestone)[::-1] if each.text]
    return {
        "strips": [(BADGES[power], spells(power)) for power in Nation],
        "years": [(selectors.year_and_month(state, t)[0], round(100 * (t - 1) / months, 2)) for t in years],
        "statuses": list(Allegiance),
        "milestones": [
            (date(state, turn), [(BADGES[Nation(each.power)], each.text) for each in month][::-1])
            for turn, month in groupby(told, lambda each: each.turn)
        ],
    }


def offer(viewer: Viewer, request: HttpRequest) -> Context:
    at_war = [BADGES[power] for power, status in ladder(viewer.state).items() if status.is_belligerent]
    return {"powers": at_war, "chosen": request.GET.get("power", ""), "effects": list(Effect)}


def _open_prospects(state: State, player: Player) -> list[tuple[Badge, Prospect, Allegiance]]:
    found = selectors.prospects(state, player).values() if selectors.can_court(state, player) else []
    return [(BADGES[each.power], each, ladder(state)[each.power].towards(player)) for each in found if each.odds]


def _power(state: State, power: Nation) -> Context:
    until = (selectors.rejoins_in if power in PRINCIPALS else selectors.barred_until)(state, power)
    return {
        "badge": BADGES[power],
        "status": ladder(state)[power],
        "player": selectors.player_of(state, power),
        "freedoms": selectors.freedoms(state, power),
        "duties": list(selectors.duties(state, power)),
        "until": until and date(state, until),
        "rejoins": power in PRINCIPALS,
        "test": selectors.conquest_tests(state).get(power),
    }


PANELS = (
    Panel("ladder", "coalitions/ladder.html", rungs, public=True),
    Panel("power", "coalitions/power.html", power_card, has_subject=True),
    Panel("business", "coalitions/business.html", business, PLAYERS),
    Panel("odds", "coalitions/odds.html", odds, public=True),
    Panel("facts", "coalitions/facts.html", facts, PLAYERS),
    Panel("timeline", "coalitions/timeline.html", timeline, public=True),
)
PAGES = (
    Page("", "coalitions/play.html", PLAYERS, "Europe"),
    Page("board", "coalitions/facts_page.html", PLAYERS, "Board"),
    Page("timeline", "coalitions/timeline_page.html", EVERY_ROLE, "Timeline"),
    Page("offer", "coalitions/offer.html", TEAMS_ONLY, context=offer),
)
SLIDES = (HallSlide("ladder", "Powers", 30, "ladder"), HallSlide("timeline", "Timeline", 15, "timeline"))
