"""Each edition of a game's workbook is kept as a file, named by its contents. The journal holds only that name."""

import hashlib
import json
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.audience import Audience
from engine.refusals import Refusal
from engine.store.state import State
from engine.tables.drafts import Draft, DraftRow, DraftTable
from engine.tables.injects import PlannedInject
from engine.timetable import ENDLESS
from games.workbook.models import Edition
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.scenario.sheets import TABLES
from games.workbook.scenario.stored import to_json
from games.workbook.scenario.timetable import timetable_of
from teams import files
from teams.models import ScenarioFile


@dataclass(frozen=True)
class Contents:
    """`files` has each one's digest. `added` are the rows that Control put in during play, each with its "sheet"."""

    rulebook: dict[str, Any]
    timetable: dict[str, Any]
    sheets: dict[str, Any]
    files: dict[str, str]
    injects: list[dict[str, Any]]
    added: list[DraftRow] = field(default_factory=list)

    def written(self) -> bytes:
        return json.dumps(vars(self)).encode()

    @classmethod
    def read(cls, data: bytes) -> "Contents":
        return cls(**json.loads(data))


def digest_of(data: bytes) -> str:
    return hashlib.blake2s(data, digest_size=16).hexdigest()


def contents_of(
    book: Rulebook, draft: Draft, injects: Sequence[PlannedInject], added: Sequence[DraftRow] = ()
) -> Contents:
    return Contents(
        to_json(book),
        timetable_of(book).running_on_after(book.settings.turns or ENDLESS).to_json(),
        {name: {"columns": sheet.columns, "lines": sheet.lines} for name, sheet in draft.tables.items()},
        {name: digest_of(data) for name, data in draft.files.items()},
        [
            {"turn": each.turn, "period_key": each.step, "seconds": each.seconds, "text": each.text}
            | {"audience": Audience.from_keys(each.to).stored, "form": each.form.value}
            for each in injects
        ],
        list(added),
    )


def edition_of(state: State) -> Edition:
    for edition in state.rows(Edition):
        return edition
    raise Refusal("This game was made without a copy of its workbook, so that cannot be changed.")


def edition_number(state: State) -> int:
    """Counting from 1, in the order in which the game first had each."""
    kept = ScenarioFile.objects.filter(game=state.game, name__startswith="edition-").order_by("pk")
    numbers = {name: number for number, name in enumerate(kept.values_list("name", flat=True), 1)}
    return next((numbers[edition.file] for edition in state.rows(Edition)), 1)


def present(state: State) -> Contents:
    return Contents.read(edition_of(state).data())


def put_in_force(state: State, contents: Contents) -> None:
    """From here on, `book_of` gives this one."""
    data, edition = contents.written(), next(iter(state.rows(Edition)), None) or Edition()
    name = f"edition-{digest_of(data)}.json"
    if not ScenarioFile.objects.filter(game=state.game, name=name).exists():
        files.keep(state.game, {name: data}, {})
    edition.change(file=name)


def enclosed(state: State, digests: Mapping[str, str]) -> dict[str, bytes]:
    """Those of these files that the game has. Several editions' may share a name."""
    rows = ScenarioFile.objects.filter(game=state.game, name__in=digests)
    found = ((row.name, b64decode(row.content)) for row in rows)
    return {name: data for name, data in found if digest_of(data) == digests[name]}


def draft_in(state: State, contents: Contents) -> Draft:
    stored = contents.sheets
    sheets = {t.name: DraftTable(t, **stored.get(t.name, {"columns": list(t.columns)})) for t in TABLES}
    return Draft(sheets, enclosed(state, contents.files))
