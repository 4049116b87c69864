"""Reads the sheets in the order in which they depend on one another, and raises every problem at once."""

from collections.abc import Mapping
from dataclasses import replace

from engine.tables.rows import Row
from engine.tables.sources import Source
from games.workbook.formulas.world import Sort
from games.workbook.scenario import actions, tracks
from games.workbook.scenario.blocks import read_blocks
from games.workbook.scenario.calendar import read_phases, read_settings
from games.workbook.scenario.formula_cells import FormulaCells
from games.workbook.scenario.injects import injects_in
from games.workbook.scenario.maps import on_the_map
from games.workbook.scenario.reading import Reading
from games.workbook.scenario.records import Settled, Trigger, Vote, When
from games.workbook.scenario.rulebook import Rulebook, Scenario
from games.workbook.scenario.things import Things

# With one of these unreadable, the names in every other sheet would all seem wrong.
_NAMING = ("teams", "roles", "tracks", "places", "items", "tables", "actions", "votes", "phases")


def read_workbook(source: Source) -> Scenario:
    reading = Reading(source)
    found = {name: reading.book.rows(table) for name, table in reading.book.layout.items()}
    rows = {name: each or [] for name, each in found.items()}
    settings, preface, setting_rows = read_settings(reading, rows["settings"])
    phases = () if found["phases"] is None else read_phases(reading, rows["phases"], settings)
    book = Rulebook(settings, preface, phases, bands=tracks.read_bands(rows["tables"]))
    if found["teams"] is None:
        raise reading.book.failure()

    things = Things(reading, (row["key"].lower() for row in rows["tracks"]))
    book = replace(book, teams=things.teams(rows["teams"]))
    book = replace(book, roles=things.roles(rows["roles"], book.teams))
    book = replace(book, places=things.places(rows["places"], book))
    keyed = {
        name: [(reading.key(row, noun), row) for row in rows[name]]
        for name, noun in (("tracks", "a track"), ("actions", "an action"), ("votes", "a vote"))
    }
    map_files: Mapping[str, bytes] = {}
    if settings.map and found["places"] is not None:
        place_rows = {thing.key: row for thing, row, _ in things.rows if thing.sort is Sort.PLACE}
        places = book.places
        if mapped := setting_rows["map"].read("value", lambda _: on_the_map(reading, settings.map, places, place_rows)):
            book, map_files = replace(book, places=mapped[0]), mapped[1]
            for place in () if places else book.places:
                reading.claim(setting_rows["map"], "value", place.key, "a place on the map")
    book = replace(book, items=things.items(rows["items"], book))
    if any(found[name] is None for name in _NAMING):
        raise reading.book.failure()

    read = [tracks.read_track(row, key, book) for key, row in keyed["tracks"]]
    book = replace(book, tracks=tuple(track for track in read if track.key))
    tracks.check_starts(reading, things, book, dict(keyed["tracks"]))
    book = _with_formulas(reading, book, keyed, rows["rules"])
    injects = injects_in(book, rows["injects"])
    reading.book.raise_problems()
    _warn_of_idle_actions(reading, book, dict(keyed["actions"]))
    return Scenario(book, reading.files, map_files, tuple(reading.warnings), injects, source)


def _with_formulas(
    reading: Reading, book: Rulebook, keyed: Mapping[str, list[tuple[str, Row]]], rules: list[Row]
) -> Rulebook:
    outlines = [(row, actions.outline(row, key, book)) for key, row in keyed["actions"]]
    book = replace(
        book,
        actions=tuple(action for _, action in outlines if action.key),
        votes=tuple(Vote(key, row["name"]) for key, row in keyed["votes"] if key),
    )
    formulas = FormulaCells(reading, book)
    formulas.asks = {action.key: actions.names_in(action, book) for action in book.actions}
    return replace(
        book,
        tracks=tracks.check_formulas(formulas, dict(keyed["tracks"])),
        actions=tuple(actions.checked(row, action, formulas) for row, action in outlines),
        votes=tuple(actions.read_vote(row, key, formulas) for key, row in keyed["votes"]),
        blocks=read_blocks(rules, formulas),
        remembered=tuple(sorted(formulas.remembered)),
    )


def _warn_of_idle_actions(reading: Reading, book: Rulebook, rows: Mapping[str, Row]) -> None:
    """A sealed order may only be counted, and Control may answer a case with no rule's help."""
    for action in book.actions:
        if action.settled is Settled.NOW and not action.cost and When(Trigger.ACTION, action.key) not in book.blocks_at:
            reading.warn(rows[action.key], "key", f"No rule has {action.key} as its when, so it will change nothing.")
