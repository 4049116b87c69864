"""The steps table. A scenario names and times the steps; their order and their locks are the game's own."""

from collections.abc import Hashable

from engine.tables.book import Book
from engine.tables.durations import ClockStyle, clock_style
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from engine.tables.rows import Row
from games.gunboat.scenario.records import Step

STEPS = Table("steps", ("step", "key", "name", "length", "lock"), ("advice",))

# Rulebook section 15. Step 9 is in two halves, so that teams can react to moves that were sealed.
SEQUENCE = {
    "income": 1,
    "works": 2,
    "purchases": 3,
    "placement": 4,
    "agents": 5,
    "investment": 6,
    "rebellions": 7,
    "time_out": 8,
    "military": 9,
    "reaction": 9,
    "claims": 10,
    "wars": 11,
    "teams": 12,
    "events": 13,
    "planning": 14,
}
LOCKS = {"income": "A", "investment": "B", "military": "C", "reaction": "D"}
LONGEST_STEP_SECONDS = 3 * 60 * 60

STEP_KEYS = Vocabulary("a step", {key: key for key in SEQUENCE})


def read_steps(book: Book) -> tuple[Step, ...]:
    rows = book.rows(STEPS)
    if rows is None:
        return ()
    style = clock_style(row["length"] for row in rows)
    order = list(SEQUENCE)
    steps: list[Step] = []
    seen: dict[Hashable, int] = {}
    for row in rows:
        key = row.one_of("key", STEP_KEYS)
        if key and row.is_first("key", key, seen):
            if steps and order.index(key) < order.index(steps[-1].key):
                row.complain("key", f"The steps cannot be reordered: {key} comes before {steps[-1].key}.")
            steps.append(_step(row, key, style))
    if missing := [key for key in SEQUENCE if key not in seen]:
        book.complain(STEPS, f"Every step needs a row. Missing: {', '.join(missing)}.")
    return tuple(steps)


def _step(row: Row, key: str, style: ClockStyle) -> Step:
    number, lock = SEQUENCE[key], LOCKS.get(key, "")
    if row.number("step") != number and row.sound("step"):
        row.complain("step", f"The {key} step is number {number}.")
    if row["lock"].upper() != lock:
        row.complain("lock", f"The {key} step ends with {f'lock {lock}' if lock else 'no lock'}.")
    return Step(
        number=number,
        key=key,
        name=row.text("name", longest=60),
        seconds=row.seconds("length", style, most=LONGEST_STEP_SECONDS),
        lock=lock,
        advice=row.text("advice", default="", longest=200),
    )
