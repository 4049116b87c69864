"""The sheets `settings` and `phases`."""

from typing import Any

from engine.tables.encodings import UTF8, decode_among_others
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import Row
from engine.tables.shelf import settings_given
from games.workbook.scenario import cells
from games.workbook.scenario.reading import Reading, choice, optional
from games.workbook.scenario.records import Look, Messages, Phase, Settings, SlideKind
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.scenario.sheets import PHASES
from mapboard.rules.own_maps import map_named

LONGEST_PREFACE = 200_000
THE_WORLD = "world-1876"
SETTING_LABELS = {
    "title": "Name of the game",
    "turns": "Number of turns (empty to play until Control ends it)",
    "turn_names": "Names of the turns, with commas between",
    "newspaper": "Name of the newspaper",
    "look": "Look",
    "logo": "Logo (a picture file)",
    "map": "Map (a picture, a GeoJSON file, or world)",
    "rules": "Your own rules (a Markdown file)",
    "messages": "Messages between",
}


def read_settings(reading: Reading, rows: list[Row]) -> tuple[Settings, str, dict[str, Row]]:
    """With the organiser's own Markdown, and the row of each setting."""
    found = dict(settings_given(rows, SETTING_LABELS))
    given = {name: _setting(reading, name, row) for name, row in found.items()}
    settings = Settings(**{name: value for name, value in given.items() if found[name].sound()})
    if settings.turns and settings.turn_names and len(settings.turn_names) != settings.turns:
        counts = f"{len(settings.turn_names)} names for {settings.turns} turns"
        reading.warn(found["turn_names"], "value", f"There are {counts}. A turn with no name goes by its number.")
    preface = found["rules"].read("value", lambda _: _preface(reading, settings.rules)) if settings.rules else ""
    return settings, preface or "", found


def _setting(reading: Reading, name: str, row: Row) -> Any:
    match name:
        case "turns":
            return row.number("value", least=1, most=cells.MOST_TURNS)
        case "turn_names":
            return tuple(cells.parts(row.text("value", longest=cells.LONGEST_LIST)))
        case "look":
            return choice(row, "value", "a look", Look.PLAIN, {each.value: each for each in Look})
        case "messages":
            among = {each.value: each for each in Messages}
            return choice(row, "value", "a setting for messages", Messages.OFF, among)
        case "logo":
            return row.read("value", reading.picture)
        case "rules":
            return row.read("value", reading.file)
        case "map" if row["value"].casefold() == "world":
            return THE_WORLD
        case "map":
            return row.read("value", lambda text: map_named(text, reading.book.source.enclosures))
    return row.text("value")


def _preface(reading: Reading, name: str) -> str:
    if not name.lower().endswith((".md", ".markdown")):
        raise Unreadable(f"{shortened(name)} must be a Markdown file, ending in .md.")
    if len(text := decode_among_others(name, reading.files[name], UTF8)) > LONGEST_PREFACE:
        raise Unreadable(f"{shortened(name)} is longer than the limit of {LONGEST_PREFACE:,} characters.")
    return text.replace("\r\n", "\n").replace("\0", "")


def read_phases(reading: Reading, rows: list[Row], settings: Settings) -> tuple[Phase, ...]:
    lengths, phases = [row["length"] for row in rows], []
    seen: dict[tuple[str, int], int] = {}
    for row in rows:
        phase = Phase(
            key=row.read("key", cells.key) or "",
            name=row.text("name", longest=60),
            seconds=row.read("length", lambda text: cells.seconds(text, lengths)) or 0,
            turns=optional(row, "turns", cells.turns) or (),
            advice=row.text("advice", default="", longest=300),
            board=optional(row, "board", cells.word) or "",
        )
        if phase.board and phase.board not in list(SlideKind):
            reading.warn(row, "board", f"The hall has no such slide, so it shows each in turn: {', '.join(SlideKind)}.")
        if phase.key:
            phases.append(phase)
        if row.sound("key", "turns"):
            earlier = min(seen.setdefault((phase.key, turn), row.position) for turn in phase.turns or (0,))
            if earlier != row.position:
                row.complain("key", f"Row {earlier} has this phase too. Give each its own turns, as 1 and 2-8.")
            if settings.turns and phase.turns and phase.turns[0] > settings.turns:
                reading.warn(row, "turns", f"The game ends with turn {settings.turns}, so this row is never reached.")
    if not rows:
        reading.book.complain(PHASES, "A game needs at least one phase.")
    elif all(row.sound() for row in rows):
        book, every = Rulebook(phases=tuple(phases)), range(1, (settings.turns or cells.MOST_TURNS) + 1)
        if all(phase.turns for phase in phases) and (bare := next((n for n in every if not book.phases_in(n)), 0)):
            rows[-1].complain("turns", f"Turn {bare} has no phase. Give it one, or set turns in settings.")
    return tuple(phases)
