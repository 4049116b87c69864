"""The sheets `tracks` and `tables`."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

from engine.tables.problems import Unreadable
from engine.tables.rows import Row
from games.workbook.formulas.checking import Checked
from games.workbook.formulas.glossary import PAIRS, WORLD, Band, Track
from games.workbook.formulas.limits import MOST_STEPS, MOST_STEPS_AN_EVENT
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.types import Base
from games.workbook.formulas.working import FigureSource
from games.workbook.scenario import cells
from games.workbook.scenario.audiences import audience, set_named
from games.workbook.scenario.formula_cells import FormulaCells
from games.workbook.scenario.reading import Reading, optional
from games.workbook.scenario.records import OWNER
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.scenario.sheets import MOST_VALUES
from games.workbook.scenario.things import Things

DEEPEST_TRACKS = 10
_INPUTS = {FigureSource.HAND: "items", FigureSource.COPIES: "items", FigureSource.HOLDER: "places"}


def read_track(row: Row, key: str, book: Rulebook) -> Track:
    track = Track(
        key=key,
        name=row.text("name"),
        of=row.read("of", lambda text: set_named(text, book, also=(WORLD, PAIRS))) or "",
        start=optional(row, "start", cells.whole) or 0,
        min=optional(row, "min", cells.whole),
        max=optional(row, "max", cells.whole),
        seen_by=audience(row, "seen_by", book, usual=(OWNER,), owner=True),
        tradable=row.flag("tradable"),
        unit=row.text("unit", default="", longest=20),
        formula=Formula(row["formula"]) if row["formula"] else None,
    )
    if track.min is not None and track.max is not None and track.min > track.max:
        row.complain("max", f"This is below the min, {track.min}.")
    elif row["start"] and row.sound("start") and track.within_limits(track.start) != track.start:
        row.complain("start", _outside(track))
    if track.tradable and track.formula:
        row.complain("tradable", "A track with a formula is worked out, so there is nothing to hand over.")
    elif track.tradable and track.of in (WORLD, PAIRS):
        row.complain("tradable", f"A track of {track.of} is not anybody's to hand over.")
    return replace(track, start=track.within_limits(track.start))


def _outside(track: Track) -> str:
    ends = [f"{word} {end}" for word, end in (("at least", track.min), ("at most", track.max)) if end is not None]
    return f"{track.name} must start {' and '.join(ends)}."


def check_starts(reading: Reading, things: Things, book: Rulebook, rows: Mapping[str, Row]) -> None:
    said: set[tuple[str, int, str]] = set()
    owned = {(row.table, row.position, key) for thing, row, figures in things.rows for key in figures
             if key in book.track and book.glossary.owns((thing,), book.track[key])}  # fmt: skip
    for _, row, figures in things.rows:
        for key, value in figures.items():
            cell, track = (row.table, row.position, key), book.track.get(key)
            if not track or not track.of or cell in said:
                continue
            said.add(cell)
            if cell not in owned:
                if value:
                    row.complain(key, f"{track.name} is a track of {track.of}, so this has none. Leave it empty.")
            elif track.formula:
                row.complain(key, f"{track.name} is worked out by its formula, so it has no start. Leave it empty.")
            elif track.within_limits(int(value)) != value:
                row.complain(key, _outside(track))
    sizes = {key: len(members) for key, members in book.glossary.sets.items()} | {PAIRS: len(book.teams) ** 2}
    copies = {item.key: sum(lot.copies for lot in item.lots) for item in book.items}
    total = 0
    for track in book.tracks:
        members = book.glossary.sets.get(track.of, ())
        total += sum(copies.get(each.key, 1) for each in members) or sizes.get(track.of, 1)
        if total > MOST_VALUES:
            rows[track.key].complain("of", f"This makes more figures to keep than the limit of {MOST_VALUES:,}.")
            raise reading.book.failure()


def check_formulas(formulas: FormulaCells, rows: Mapping[str, Row]) -> tuple[Track, ...]:
    """Gives the tracks again, each with its inputs."""
    book = formulas.book
    reads: dict[str, set[str]] = {}
    checks: dict[str, Checked] = {}
    for track in book.tracks:
        if track.formula and track.of:
            row, names = rows[track.key], formulas.names_of(track.of)
            checks[track.key] = checked = formulas.check(row, "formula", track.formula, names, Base.NUMBER)
            formulas.warn_of_secrets(row, "formula", checked, book.seats_in(track.seen_by), ())
            if OWNER in track.seen_by and names:
                owners = book.seats_in((track.of if names.keys() <= {"team", "role"} else "teams",))
                selves = {"role": ("role", "team"), "place": ("place.holder",), "item": ("item.holder",)}
                own = next((each for name, each in selves.items() if name in names), ("team",))
                formulas.warn_of_secrets(row, "formula", checked, owners - book.seats_in(track.seen_by), own)
            reads[track.key] = {_INPUTS[each.source] for each in checked.readings if each.source in _INPUTS}
            direct = (
                each.keys for each in checked.readings if each.source in (FigureSource.TRACK, FigureSource.ORDERS)
            )
            reads[track.key].update(*direct)
    inputs = _inputs(reads, rows)
    _check_effort(formulas, {key: checks[key] for key in inputs}, rows)
    return tuple(replace(track, inputs=tuple(sorted(inputs.get(track.key, ())))) for track in book.tracks)


def _check_effort(formulas: FormulaCells, checks: Mapping[str, Checked], rows: Mapping[str, Row]) -> None:
    """Screens work every one of them out afresh, so together they must be quick. Each comes after those it reads."""
    owners = {key: formulas.sizes.get(formulas.book.track[key].of, 1) for key in checks}
    steps: dict[str, int] = {}
    for key, checked in checks.items():
        beneath = sum(min(times, owners[each]) * steps[each] for each, times in checked.looks.items() if each in steps)
        steps[key] = min(MOST_STEPS, checked.steps + beneath)
    if sum(owners[key] * steps[key] for key in steps) > MOST_STEPS_AN_EVENT:
        rows[max(steps, key=lambda key: owners[key] * steps[key])].complain(
            "formula",
            f"For all their owners, worked-out tracks may take more than the limit of {MOST_STEPS_AN_EVENT:,} steps,"
            " and this takes most. Use a smaller set, or have a rule set the track once a turn.",
        )


def _inputs(reads: dict[str, set[str]], rows: Mapping[str, Row]) -> dict[str, set[str]]:
    try:
        order = list(TopologicalSorter({key: sorted(read) for key, read in reads.items()}).static_order())
    except CycleError as error:
        ring = error.args[1][::-1]
        rows[min(ring, key=lambda key: rows[key].position)].complain(
            "formula", f"This goes round in a circle: {' needs '.join(ring[:12])}. WAS() would break it."
        )
        return _inputs({key: read for key, read in reads.items() if key not in ring}, rows)
    inputs: dict[str, set[str]] = {}
    depths: dict[str, int] = {}
    for key in (key for key in order if key in reads):
        inputs[key] = reads[key].union(*(inputs.get(each, ()) for each in reads[key]))
        depths[key] = 1 + max((depths.get(each, 0) for each in reads[key]), default=0)
        if depths[key] == DEEPEST_TRACKS + 1:
            rows[key].complain("formula", f"Worked-out tracks rest on one another past the limit of {DEEPEST_TRACKS}.")
    return inputs


def read_bands(rows: list[Row]) -> tuple[Band, ...]:
    """A table's values are all numbers, or all text."""
    tables = [row.read("table", cells.word) or "" for row in rows]
    balance = dict.fromkeys(tables, 0)
    for table, row in zip(tables, rows, strict=True):
        try:
            balance[table] += bool(row["value"]) and cells.exact(row["value"]) is not None
        except Unreadable:
            balance[table] -= 1
    seen: dict[Hashable, int] = {}
    bands = []
    for table, row in zip(tables, rows, strict=True):
        label, least = row.text("row", default="").casefold(), row.read("from", cells.exact)
        value = row.read("value", cells.exact) if balance[table] >= 0 else row.text("value", longest=500)
        if least is not None:
            row.is_first("from", (table, label, least), seen)
        if table:
            bands.append(Band(table, label, least or Fraction(0), Fraction(0) if value is None else value))
    return tuple(bands)
