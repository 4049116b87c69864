"""The journal as sentences: the whole of it, and each team's and each area's own history."""

from dataclasses import asdict, dataclass
from itertools import groupby
from urllib.parse import urlencode

from django.http import HttpRequest

from engine.core import history
from engine.core.audience import Viewer
from engine.core.calendar import date_of, step_name
from engine.core.feature import CONTROL_ONLY, PLAYERS, TEAMS_ONLY, Context, Page, Panel
from engine.core.registry import game_type_of
from engine.journal import requestable, selectors
from engine.journal.selectors import EntryLine, Sentence, Sieve
from engine.models import Role, Seat
from engine.web.parameters import number_in

DESK_ENTRIES = 30
ENTRY_LENGTH = 260
MOST_TEAMS_NAMED = 3
JOURNAL_LINES = 100
HISTORY_LINES = 6


@dataclass(frozen=True)
class NamedTeam:
    """As much of a team as a line shows, so that the line is not drawn again when the team says Ready."""

    name: str
    flag: str
    colour: str


@dataclass(frozen=True)
class JournalLine:
    """`entry` is there for Control, on the first of an entry's sentences."""

    sentence: Sentence
    entry: EntryLine | None


@dataclass(frozen=True)
class Stretch:
    date: str
    turn: int
    step: int
    name: str
    lines: list[JournalLine]


def journal_page(viewer: Viewer, request: HttpRequest) -> Context:
    state, asked = viewer.state, request.GET
    areas = game_type_of(state.game).areas(state)
    umpires = dict(state.query(Seat).filter(role=Role.CONTROL).values_list("slug", "name")) if viewer.is_control else {}
    sieve = Sieve(
        team=asked.get("team", "") if asked.get("team") in state.teams else "",
        area=asked.get("area", "") if asked.get("area") in areas else "",
        turn=number_in(asked.get("turn", "")) or None,
        umpire=asked.get("umpire", "") if asked.get("umpire") in umpires else "",
    )
    return {
        "sieve": sieve,
        "is_sifted": sieve != Sieve(),
        "subject": f"{number_in(asked.get('skip', ''))}:{_terms(sieve)}",
        "about": [name for name in (areas.get(sieve.area), sieve.team and state.teams[sieve.team].name) if name],
        "teams": state.teams.values(),
        "areas": sorted(areas.items(), key=lambda area: area[1]),
        "turns": [(turn, date_of(state, turn)) for turn in range(1, state.turn + 1)],
        "umpires": umpires.items(),
    }


def journal_lines(viewer: Viewer, subject: str) -> Context:
    """The subject is a count to skip and a sieve: "100:spain,area:congo,turn:2". The headings say what step it is."""
    state = viewer.state
    skipped, _, terms = subject.partition(":")
    skip, sieve = number_in(skipped), _sieve(terms)
    found = selectors.sentences(viewer, sieve, skip=skip, most=JOURNAL_LINES + 1, newest_first=True, routine=False)
    entries = {
        line.number: line for line in selectors.entry_lines(viewer, {each.entry for each in found if each.entry})
    }
    query = _query(sieve)
    return {
        "stretches": [
            Stretch(
                date_of(state, turn),
                turn,
                step,
                step_name(state, turn, step),
                [JournalLine(each, entries.pop(each.entry or 0, None)) for each in stretch],
            )
            for (turn, step), stretch in groupby(found[:JOURNAL_LINES], lambda each: (each.turn, each.step))
        ],
        "is_sifted": bool(terms),
        "later": urlencode(query | {"skip": max(0, skip - JOURNAL_LINES)}) if skip else "",
        "earlier": urlencode(query | {"skip": skip + JOURNAL_LINES}) if len(found) > JOURNAL_LINES else "",
    }


def own_history(viewer: Viewer, subject: str) -> Context:
    """The subject is a team's code, or "area:" and an area's key."""
    sieve = _sieve(subject)
    found = selectors.sentences(viewer, sieve, most=HISTORY_LINES, newest_first=True)
    return {
        "lines": [(each, date_of(viewer.state, each.turn)) for each in found],
        "whole": urlencode(_query(sieve)) if viewer.role in PLAYERS else "",
    }


def last_entries(viewer: Viewer) -> Context:
    """Each with the teams that it is about but does not name. One that is about many is about the world.

    A team's own entry is headed by no other, which would seem to have done it.
    """
    lines = []
    for entry in selectors.last_entries(viewer, DESK_ENTRIES):
        teams = [viewer.state.teams[code] for code in entry.teams] if len(entry.teams) <= MOST_TEAMS_NAMED else []
        teams = [team for team in teams if not entry.team or team.code == entry.team]
        unnamed = [team for team in teams if team.name.casefold() not in entry.text[:ENTRY_LENGTH].casefold()]
        if len(entry.text) > ENTRY_LENGTH and len(unnamed) < len(teams):
            # At its head, the team that was cut off its end would seem to have done it all.
            unnamed = []
        lines.append((entry, tuple(NamedTeam(team.name, team.flag, team.colour) for team in unnamed)))
    return {"entries": lines, "length": ENTRY_LENGTH}


def steps_so_far(viewer: Viewer, request: HttpRequest) -> Context:
    state = viewer.state
    by_turn = groupby(history.step_beginnings(state), lambda mark: mark.turn)
    turns = [
        (turn, date_of(state, turn), [(mark, step_name(state, turn, mark.step)) for mark in marks])
        for turn, marks in by_turn
    ]
    return {"turns": turns[::-1]}


def take_back(viewer: Viewer, request: HttpRequest) -> Context:
    if viewer.state.calendar.umpired:
        return {"umpired": True}
    state = viewer.state
    waiting = requestable.unanswered(state)
    entries = {each.line: each for each in requestable.recent(viewer.table).values() if not each.is_routine}.values()
    by_step = groupby(entries, lambda each: (each.entry.turn, each.entry.step))
    return {
        "stretches": [(date_of(state, turn), step_name(state, turn, step), list(run)) for (turn, step), run in by_step],
        "awaited": [choice.team.in_words for choice in waiting if choice.team],
        "title": waiting and waiting[0].title,
        "is_mine": waiting and waiting[0].details["request"]["asker"] == viewer.code,
    }


def _query(sieve: Sieve) -> dict[str, object]:
    return {name: value for name, value in asdict(sieve).items() if value}


def _terms(sieve: Sieve) -> str:
    return ",".join(str(value) if name == "team" else f"{name}:{value}" for name, value in _query(sieve).items())


def _sieve(terms: str) -> Sieve:
    named = {name or "team": value for name, _, value in (term.rpartition(":") for term in terms.split(","))}
    turn = number_in(named["turn"]) if "turn" in named else None
    return Sieve(named.get("team", ""), named.get("area", ""), turn, named.get("umpire", ""))


PANELS = (
    Panel("journal", "engine/journal/journal_panel.html", journal_lines, PLAYERS, has_subject=True, personal=True),
    Panel("history", "engine/journal/history.html", own_history, has_subject=True, personal=True),
    Panel(
        "entries",
        "engine/journal/entries.html",
        last_entries,
        CONTROL_ONLY,
    ),
)
PAGES = (
    Page("steps-so-far", "engine/journal/steps.html", CONTROL_ONLY, context=steps_so_far),
    Page("take-back", "engine/journal/take_back.html", TEAMS_ONLY, context=take_back),
)

JOURNAL_PAGE = Page("journal", "engine/journal/journal.html", PLAYERS, "Journal", journal_page)
