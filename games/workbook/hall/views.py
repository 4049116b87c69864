"""Everything here is drawn from the public tracks alone, and few enough to a screen to be read from the back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.core.feature import Context, Panel
from engine.core.registry import game_type_of
from engine.models import Team
from engine.store.state import State
from engine.web.charts import Axes, Box, Series, line_chart, line_ends
from games.workbook.formulas.world import Sort
from games.workbook.rules.sight import who_always_sees_track
from games.workbook.scenario.records import HALL
from games.workbook.store.seats import book_of, team_key_of
from games.workbook.store.standing import Standing
from games.workbook.tracks.history import History, history
from games.workbook.tracks.selectors import TrackReading, public_tracks, reading

MOST_COLUMNS, MOST_LINES, LINES_APART = 3, 10, 19
LETTERS_ACROSS = 50
SPARK = Box(left=6, right=194, top=6, bottom=54)
HEADINGS = {Sort.TEAM: "Between teams", Sort.ROLE: "Players", Sort.PLACE: "Places", Sort.ITEM: "Items"}


@dataclass(frozen=True)
class League:
    """Each cell has a reading and the length of its bar, in hundredths."""

    heading: str
    columns: list[str]
    rows: list[tuple[Team | None, str, list[tuple[TrackReading, int]]]]

    @property
    def letters(self) -> int:
        """How many a line must hold for no word to be broken, and for a long name to take about two."""
        return max(max(len(name) * 3 // 5, *map(len, name.split(" "))) for _, name, _ in self.rows)


def slide_now(state: State) -> str:
    phases, key = book_of(state).phases_in(state.turn), state.period.key
    board = "" if state.calendar.finished else next((phase.board for phase in phases if phase.key == key), "")
    return board if any(slide.key == board for slide in game_type_of(state.game).slides) else ""


def _readings(state: State) -> list[TrackReading]:
    return [reading(state, *each) for each in public_tracks(state)]


def _is_a_teams(each: TrackReading) -> bool:
    return len(each.owner) == 1 and each.owner[0].sort is Sort.TEAM


def _history(state: State, each: TrackReading) -> History:
    """That of a track which was revealed is still a secret."""
    world = Standing(state)
    is_known = HALL in who_always_sees_track(world.book, world, each.track.key, each.owner)
    return history(world, each.track, each.owner) if is_known else []


def _known(values: Iterable[float | None]) -> set[float]:
    return {value for value in values if value is not None}


def _spark(values: History) -> str:
    if len(known := _known(values)) < 2:
        return ""
    return " ".join(Axes(SPARK, len(values) - 1, min(known), max(known)).points(values))


def _leagues(state: State, heading: str, readings: Sequence[TrackReading]) -> Iterator[League]:
    """Tracks with the same owners share a table."""
    columns: dict[str, dict[str, TrackReading]] = {}
    for each in readings:
        columns.setdefault(each.track.key, {})[each.of] = each
    alike: dict[frozenset[str], list[dict[str, TrackReading]]] = {}
    for column in columns.values():
        alike.setdefault(frozenset(column), []).append(column)
    for group in alike.values():
        for start in range(0, len(group), MOST_COLUMNS):
            shown = group[start : start + MOST_COLUMNS]
            tops = [max(1, *(each.value or 0 for each in column.values())) for column in shown]
            rows = [
                (*_named(state, first), [_cell(column[of], top) for column, top in zip(shown, tops, strict=True)])
                for of, first in shown[0].items()
            ]
            yield League(heading, [next(iter(column.values())).track.name for column in shown], rows)


def _cell(each: TrackReading, top: int) -> tuple[TrackReading, int]:
    return each, max(0, round(100 * (each.value or 0) / top)) if each.share is None else each.share


def _named(state: State, each: TrackReading) -> tuple[Team | None, str]:
    """With the team whose flag goes before it."""
    world, first = Standing(state), each.owner[0]
    holder = world.holder_of(first.key) if first.sort is Sort.PLACE else first.key
    if first.copy:
        holder = copy.holder if (copy := world.copy(first.copy)) else ""
    return state.teams.get(team_key_of(holder)), each.whose


def tracks(viewer: Viewer) -> Context:
    state = viewer.state
    readings = _readings(state)
    return {
        "gauges": [(each, _spark(_history(state, each))) for each in readings if not each.owner],
        "leagues": list(_leagues(state, "", [each for each in readings if _is_a_teams(each)])),
    }


def figures(viewer: Viewer) -> Context:
    """Of the many players, items and pairs, only those with something to show."""
    others = [each for each in _readings(viewer.state) if each.owner and not _is_a_teams(each)]
    notable = {each.of for each in others if each.value or each.owner[0].sort is Sort.PLACE}
    sorts = {
        name: [each for each in others if each.owner[0].sort is sort and each.of in notable]
        for sort, name in HEADINGS.items()
    }
    return {"leagues": [league for name, own in sorts.items() for league in _leagues(viewer.state, name, own)]}


def charts(viewer: Viewer) -> Context:
    """One for each track of the world or of teams that has ever moved."""
    state, lines = viewer.state, dict[str, list[Series]]()
    for each in _readings(state):
        if (not each.owner or _is_a_teams(each)) and (values := _history(state, each)):
            team = state.teams.get(each.of)
            lines.setdefault(each.track.key, []).append(Series(each.whose, team.colour if team else "", values))
    drawn = []
    for key, every in lines.items():
        if any(len(_known(each.values)) > 1 for each in every):
            track = book_of(state).track[key]
            leaders = sorted(every, key=lambda each: -(each.values[-1] or 0))[:MOST_LINES]
            title = track.name if len(leaders) == len(every) else f"{track.name}: the first {MOST_LINES}"
            chart = line_chart(title, leaders, top=track.max or 0)
            ends = [(each, *point.split(","), height) for each, point, height in line_ends(chart, LINES_APART)]
            drawn.append((key, chart, ends))
    return {"charts": drawn, "turn_names": _turn_names(state)}


def _turn_names(state: State) -> list[tuple[int, str]]:
    """Bare numbers, once the names would run into each other."""
    names = {turn: date_of(state, turn) for turn in range(1, state.turn + 1)}
    fits = (max(map(len, names.values()), default=0) + 1) * len(names) <= LETTERS_ACROSS
    return [(turn, name if fits else str(turn)) for turn, name in names.items()]


PANELS = (
    Panel("hall-tracks", "workbook/hall/tracks.html", tracks, public=True),
    Panel("hall-figures", "workbook/hall/figures.html", figures, public=True),
    Panel("hall-charts", "workbook/hall/charts.html", charts, public=True),
)
