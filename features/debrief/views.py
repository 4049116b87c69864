"""The debrief: on Control's tab, on the hall display, at the tables, and in the file that players take home."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, sqrt

from django.http import HttpRequest
from django.template.loader import render_to_string

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.core.feature import Answer, Context
from engine.core.registry import game_type_of
from engine.models import Role, Team
from engine.news import selectors as news
from engine.seats.downloads import take_home_path
from engine.seats.views import network
from engine.store.state import State, derived
from engine.web.charts import line_chart, line_ends
from engine.web.csp import with_own_styles
from features.debrief.models import Revelation
from features.debrief.selectors import (
    charted_teams,
    debrief_of,
    is_frozen,
    is_handed_out,
    public_figures,
    revelations,
    secrets,
    story_of,
    views,
)
from features.debrief.story import DebriefSection, Figure, TimeLapse

LIVE_CHARTS = "debrief-charts"
NAMES_APART = 13
MOST_ON_THE_WALL = 9
EVERY_STORY = 100_000
# A chart's usual width, where its names begin, and a letter's width, in the units of its drawing.
CHART_WIDTH, NAMES_START, LETTER = 620, 494, 7.5
LONGEST_NAME = 36
# A longer date would stick out at the end of the line, so the last one stands to the left of it.
LONGEST_CENTRED = 6
# How much larger a phone letters a chart.
PHONE_LETTERING = 20 / 13
# A secret's letters, in rem, and how many of 1 rem fill the hall display.
LARGEST_LETTERS, SMALLEST_LETTERS, LETTERS_ON_THE_WALL = 2.4, 0.7, 1650


def control_tab(viewer: Viewer, request: HttpRequest) -> Context:
    return _telling(viewer) | {"base": network(viewer, request)["base"], "drawn_lapse": _drawn_lapse(viewer.state)}


def team_page(viewer: Viewer, request: HttpRequest) -> Context:
    return _telling(viewer) if story_of(viewer.state).open_in_play or is_frozen(viewer.state) else {}


def closing(viewer: Viewer) -> Context:
    return {"finished": viewer.state.calendar.finished}


def standing(viewer: Viewer) -> Context:
    state, debrief = viewer.state, debrief_of(viewer.state)
    story, figures = story_of(state), public_figures(state) if debrief.frozen else {}
    return {
        "debrief": debrief,
        "story": story,
        "first_map": next((view for view in views(state) if view.startswith("map:")), "") if debrief.frozen else "",
        "teams": [(f"{story.team_is}:{team.code}", team) for team in charted_teams(state, list(figures.values()))],
        "charts": [(key, figure.name or key) for key, figure in figures.items()],
        "path": _path(state),
    }


def charts(viewer: Viewer) -> Context:
    return {"charts": [_chart(viewer.state, figure) for figure in story_of(viewer.state).figures(viewer)]}


def secret_list(viewer: Viewer) -> Context:
    """Until play is frozen they stay off the screen, where a passing player might read them."""
    state = viewer.state
    found = secrets(viewer) if is_frozen(state) else []
    return {
        "frozen": is_frozen(state),
        "story": story_of(state),
        "kinds": [(kind, list(some)) for kind, some in groupby(found, lambda secret: secret.kind)],
        "told": state.index(Revelation, "key"),
    }


def told(viewer: Viewer) -> Context:
    state = viewer.state
    is_early = story_of(state).open_in_play and not is_frozen(state)
    return {"told": _revealed(state)[::-1], "path": _path(state), "is_early": is_early}


def wall(viewer: Viewer) -> Context:
    state, debrief = viewer.state, debrief_of(viewer.state)
    story, (showing, _, subject) = story_of(state), debrief.showing.partition(":")
    context: Context = {"showing": showing, "story": story, "teams": state.teams.values() if showing else []}
    if showing == "map" and story.time_lapse and (frames := _frames(state, story.time_lapse)):
        frame = next((frame for frame in frames if str(frame["turn"]) == subject), frames[-1])
        return context | story.time_lapse.context(state) | {"frame": frame}
    if showing == "chart":
        figure = public_figures(state).get(subject)
        return context | {"chart": _chart(state, figure)} if figure else {}
    if showing == story.team_is:
        return context | {
            "showing": "team",
            "file": _file(state, state.teams[subject], [*public_figures(state).values()]),
        }
    if showing == "secret":
        secret = next((each for each in _revealed(state) if each["told"].key == subject), None)
        return context | {"secret": secret, "letters": secret and _letters_for(**secret)}
    return context | {"link": showing and debrief.address + _path(state)}


def describe(viewer: Viewer) -> Answer:
    state = viewer.state
    if not is_frozen(state):
        return {}
    revealed = [each.text for each in revelations(state)]
    listing = [{"key": each.key, "headline": each.headline, "text": each.text} for each in secrets(viewer)]
    return {"debrief": {"frozen": True, "revealed": revealed} | ({"secrets": listing} if viewer.is_control else {})}


def take_home(state: State) -> str:
    """Made from what the hall display may know, and the secrets that Control has told."""
    hall, story = Viewer(state, Role.HALL), story_of(state)
    stories = news.published(state, most=EVERY_STORY)[::-1]
    context = _telling(hall, standalone=True) | {
        "standalone": True,
        "game_title": state.game.title,
        "look": game_type_of(state.game).livery.look,
        "first": date_of(state, 1),
        "last": date_of(state),
        "told": _revealed(state),
        "sections": [
            render_to_string(panel.template, panel.context(hall) | {"standalone": True})
            for panel in (*story.panels, *story.appendices)
        ],
        "papers": [(date_of(state, turn), list(items)) for turn, items in groupby(stories, lambda item: item.turn)],
    }
    return with_own_styles(render_to_string("features/debrief/take_home.html", context))


def _telling(viewer: Viewer, *, standalone: bool = False) -> Context:
    state, story = viewer.state, story_of(viewer.state)
    sections = [each for each in game_type_of(state.game).supplies if isinstance(each, DebriefSection)]
    figures, lapse = list(story.figures(viewer)), story.time_lapse
    return (lapse.context(state) | {"frames": _frames(state, lapse)} if lapse else {}) | {
        "story": story,
        "teams": list(state.teams.values()),
        "charts": [_chart(state, figure) for figure in figures],
        "supplied": [render_to_string(each.template, each.context(viewer.public, standalone)) for each in sections],
        "section_styles": [each.stylesheet for each in sections],
        "live_charts": story.open_in_play and LIVE_CHARTS,
        "files": [_file(state, team, figures) for team in charted_teams(state, figures)],
    }


def _path(state: State) -> str:
    return take_home_path(state.game) if is_handed_out(state) else ""


def _revealed(state: State) -> list[Context]:
    return [{"told": each, "teams": [state.teams[code] for code in each.teams]} for each in revelations(state)]


def _label(state: State, turn: int) -> str:
    return date_of(state, turn) if turn else "Start"


def _labels(state: State) -> list[str]:
    return [_label(state, turn) for turn in range(state.turn + 1)]


@derived
def _drawn_lapse(state: State) -> str:
    """A map for each turn takes as long to draw as ten orders take to save."""
    story = story_of(state)
    if not ((lapse := story.time_lapse) and lapse.turns(state)):
        return ""
    context = lapse.context(state) | {"story": story, "frames": _frames(state, lapse), "teams": [*state.teams.values()]}
    return render_to_string("features/debrief/lapse.html", context)


@derived
def _frames(state: State, lapse: TimeLapse) -> list[Context]:
    return [
        vars(frame) | {"label": _label(state, frame.turn), "title": _title(state, frame.turn)}
        for frame in lapse.frames(state)
    ]


def _title(state: State, turn: int) -> str:
    if turn == 0:
        return f"As {date_of(state, 1)} opens"
    date = date_of(state, turn)
    if turn == state.turn and not state.calendar.finished:
        return f"{date}, as play stands"
    return f"After turn {turn}" if date == f"Turn {turn}" else f"After the {date} turn"


def _chart(state: State, figure: Figure, lit: Team | None = None) -> Context:
    lines = sorted(figure.lines, key=lambda line: lit is not None and line.name == lit.name)
    chart = line_chart(figure.title, lines, top=figure.top, limits=figure.limits, dates=_labels(state))
    names_end = NAMES_START + LETTER * min(LONGEST_NAME, max((len(line.name) for line in lines), default=0))
    dates, is_crowded = _spaced(chart.across)
    return {
        "drawn": chart,
        "ends": line_ends(chart, NAMES_APART),
        "lit": lit and lit.name,
        "dates": dates,
        "is_crowded": is_crowded,
        "has_long_names": names_end > CHART_WIDTH,
        "full_width": max(CHART_WIDTH, round(names_end)),
    }


def _spaced(dates: list[tuple[float, int | str]]) -> tuple[list[tuple[float, int | str]], bool]:
    """As many of the dates as fit, counting back from the last, and whether a phone has room for only half of those."""
    if len(dates) < 2:
        return dates, False
    longest, apart = max(len(str(date)) for _, date in dates), dates[1][0] - dates[0][0]
    step = ceil(LETTER * longest * (1.5 if longest > LONGEST_CENTRED else 1) / apart)
    return dates[::-step][::-1], 1.5 * LETTER * longest * PHONE_LETTERING > step * apart


def _letters_for(told: Revelation, teams: Sequence[Team]) -> str:
    """Nobody can scroll the hall display. A headline's letter takes the room of three, and a flag that of eight."""
    letters = len(told.text) + 3 * len(told.headline) + sum(len(team.name) + 8 for team in teams)
    return f"{max(SMALLEST_LETTERS, min(LARGEST_LETTERS, sqrt(LETTERS_ON_THE_WALL / letters))):.2f}"


def _file(state: State, team: Team, figures: Sequence[Figure]) -> Context:
    own = [figure for figure in figures if any(line.name == team.name for line in figure.lines)]
    return story_of(state).team_file.context(state, team) | {
        "team": team,
        "dates": _labels(state),
        "figures": [
            (figure.title, line.values) for figure in figures for line in figure.lines if line.name == team.name
        ],
        "charts": lambda: [_chart(state, figure, team) for figure in own[:MOST_ON_THE_WALL]],
    }
