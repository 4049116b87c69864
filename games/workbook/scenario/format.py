"""The workbook as a scenario format, so that it is checked, exported, uploaded and edited like any other."""

from collections.abc import Sequence
from pathlib import Path

from engine.tables.drafts import Draft, DraftTable
from engine.tables.scenario_format import Edit, ScenarioFormat
from engine.tables.shelf import Shelf
from engine.tables.sources import Source
from games.workbook.scenario.calendar import SETTING_LABELS
from games.workbook.scenario.reader import read_workbook
from games.workbook.scenario.records import Look, Messages
from games.workbook.scenario.rulebook import Scenario
from games.workbook.scenario.sheets import PHASES, SETTINGS, TABLES, Sheets

SHELF = Shelf(Path(__file__).parent.parent / "scenarios", "workbook-flood")
_MENUS = {
    "look": {look.value: look.capitalize() for look in Look},
    "messages": {each.value: each.capitalize() for each in Messages},
}


class WorkbookFormat(ScenarioFormat[Scenario]):
    def draft(self, source: Source) -> Draft:
        return draft_of(source, self.read(source))


def draft_of(source: Source, scenario: Scenario) -> Draft:
    """With the organiser's own columns, and the flags and pictures that any sheet names."""
    sheets = Sheets(source)
    draft = Draft.of(source, list(sheets.layout.values()))
    for table in sheets.layout.values():
        _keep_row_numbers(draft[table], [row.position for row in sheets.peek(table)])
    draft.files.update(scenario.files)
    for name in SETTING_LABELS:
        if not draft[SETTINGS].line_for("setting", name):
            draft[SETTINGS].add(setting=name, value="")
    return draft


def _keep_row_numbers(sheet: DraftTable, positions: Sequence[int]) -> None:
    """Warnings and loose ends name a row of the stored copy, and the organiser looks for it in their own file."""
    if positions and positions[-1] <= 3 * sheet.table.max_rows:
        at = dict(zip(positions, sheet.lines, strict=True))
        sheet.lines = [at.get(position, {}) for position in range(2, positions[-1] + 1)]


def _edits(scenario: Scenario) -> Sequence[Edit]:
    return [
        Edit(SETTINGS, "Settings", ("setting",), ("value",), choices=_MENUS),
        Edit(PHASES, "Phases", ("key", "turns"), ("length",), "As 10:00 for ten minutes, or in words, as 2 days."),
    ]


SCENARIO_FORMAT = WorkbookFormat(
    SHELF,
    TABLES,
    read_workbook,
    warnings=lambda scenario: scenario.warnings,
    edits=_edits,
    setting_labels=SETTING_LABELS,
)
