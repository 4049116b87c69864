"""What a corrected workbook would change, in sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any

from engine.tables.problems import shortened
from games.workbook.formulas.arithmetic import in_figures
from games.workbook.formulas.parsing import Formula, FormulaText
from games.workbook.scenario.records import Ask, Asking, Block, Cost, Lot, RuleStep, Trigger, When
from games.workbook.scenario.rulebook import Rulebook

_WORKED_OUT = ("key", "row", "inputs", "shape", "figures")
_COLUMNS = {"seconds": "length", "phases": "phase", "lots": "copies at the start", "endless": "endless supply"}


@dataclass(frozen=True)
class RulebookDifference:
    sheet: str
    key: str
    sentence: str


def differences(old: Rulebook, new: Rulebook) -> list[RulebookDifference]:
    found = [
        RulebookDifference("settings", name, f"The setting {change}.")
        for name, change in _changes(old.settings, new.settings)
    ]
    if old.preface != new.preface:
        found.append(RulebookDifference("settings", "rules", "The text of your own rules is different."))
    found += _compared("phases", _phases(old), _phases(new), lambda phase: phase.name)
    for sheet in ("teams", "roles", "tracks", "places", "items", "actions", "votes"):
        before, after = ({getattr(e, "seat", e.key): e for e in getattr(book, sheet)} for book in (old, new))
        found += _compared(sheet, before, after, lambda e: f"{e.title} ({e.seat})" if hasattr(e, "seat") else e.name)
    return [*found, *_tables(old, new), *_rules(old.blocks, new.blocks)]


def _phases(book: Rulebook) -> dict[str, Any]:
    keys = [phase.key for phase in book.phases]
    return {f"{key} ({n + 1})" if (n := keys[:at].count(key)) else key: book.phases[at] for at, key in enumerate(keys)}


def _compared(
    sheet: str, old: Mapping[str, Any], new: Mapping[str, Any], name: Callable[[Any], str]
) -> Iterator[RulebookDifference]:
    noun = sheet.removesuffix("s")
    for key, each in new.items():
        if key not in old:
            yield RulebookDifference(sheet, key, f"There is a new {noun}, {name(each)}.")
        else:
            for _, change in _changes(old[key], each):
                yield RulebookDifference(sheet, key, f"For the {noun} {name(old[key])}, {change}.")
    for key, each in old.items():
        if key not in new:
            yield RulebookDifference(sheet, key, f"The {noun} {name(each)} is removed.")
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield RulebookDifference(sheet, "", f"The {sheet} come in a different order.")


def _changes(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    pairs = {f.name: (getattr(old, f.name), getattr(new, f.name)) for f in fields(old) if f.name not in _WORKED_OUT}
    before, after = (getattr(each, "figures", {}) for each in (old, new))
    pairs |= {name: (before.get(name), after.get(name)) for name in sorted({*before, *after})}
    for name, (was, now) in pairs.items():
        if was != now:
            a, b = (f"{v // 60}:{v % 60:02}" if name == "seconds" else shortened(_shown(v)) for v in (was, now))
            a, b = (f"“{each}”" if each and " " in a + b else each for each in (a, b))
            change = "is different" if a == b else f"changes from {a or 'nothing'} to {b or 'nothing'}"
            yield name, f"{_COLUMNS.get(name, name)} {change}"


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Fraction():
            return in_figures(value) if (value * 100).denominator == 1 else str(value)
        case Formula() | FormulaText():
            return value.text
        case tuple():
            return ", ".join(map(_shown, value))
        case Cost():
            return f"{value.track}: {value.amount.text}"
        case Lot():
            return f"{value.copies} with {value.holder or 'nobody'}{f' at {value.at}' if value.at else ''}"
        case Ask(kind=Asking.NUMBER):
            return f"{value.name}: number {_shown(value.least)} to {_shown(value.most)}"
        case Ask():
            where = f" where {value.where.text}" if value.where else ""
            return f"{value.name}: {value.among or value.kind} {' / '.join(value.choices)}".strip() + where
    return str(value)


def _tables(old: Rulebook, new: Rulebook) -> Iterator[RulebookDifference]:
    before, after = ({(band.table, band.row, band.least): band.value for band in book.bands} for book in (old, new))
    for table, row, least in sorted({*before, *after}):
        was, now = (_shown(values.get((table, row, least))) for values in (before, after))
        if was != now:
            change = "is removed" if not now else f"gives {now}, not {was}" if was else f"is new, and gives {now}"
            where = f"In the table {table}{f', row {row}' if row else ''}"
            yield RulebookDifference("tables", table, f"{where}, the band from {_shown(least)} {change}.")


def when_in_words(when: When) -> str:
    """As it is typed."""
    return {
        Trigger.ACTION: when.key,
        Trigger.INTO: f"{when.figure // 60}:{when.figure % 60:02} into {when.key}",
        **{event: f"{event} {when.key}" for event in (Trigger.START, Trigger.END)},
        **{event: f"{when.key} {event}" for event in (Trigger.PASSES, Trigger.FAILS)},
    }.get(when.event, f"{when.key} {when.event} {when.figure}")


def _rules(old: Sequence[Block], new: Sequence[Block]) -> Iterator[RulebookDifference]:
    """Rows have no keys, and move when one is put in above, so they are matched by what they say."""
    before, after = ([(block, step) for block in blocks for step in block.steps] for blocks in (old, new))
    said = [
        [(block.when, block.for_each, step is block.steps[0], replace(step, row=0)) for block, step in rows]
        for rows in (before, after)
    ]
    for tag, a, a_end, b, b_end in SequenceMatcher(None, said[0], said[1]).get_opcodes():
        for offset in range(0 if tag == "equal" else max(a_end - a, b_end - b)):
            was = _row(*before[a + offset]) if a + offset < a_end else ""
            if b + offset >= b_end:
                yield RulebookDifference("rules", "", f"This rule is removed: {was}.")
                continue
            block, step = after[b + offset]
            now = _row(block, step)
            change = f"was: {was}. It is now: {now}" if was else f"is new: {now}"
            change = "now belongs to a different block" if was == now else change
            yield RulebookDifference("rules", str(step.row), f"The rule in row {step.row} {change}.")


def _row(block: Block, step: RuleStep) -> str:
    parts = {"": step.name or step.what or step.headline, "value ": step.value, "to ": step.to, "text ": step.text}
    doing = " ".join([step.do, *(f"{label}“{_shown(value)}”" for label, value in parts.items() if value)])
    opening = [when_in_words(block.when), block.for_each and f"for each {block.for_each}"]
    return ", ".join(filter(None, [*opening, f"if {step.guard.text}" if step.guard else "", doing]))
