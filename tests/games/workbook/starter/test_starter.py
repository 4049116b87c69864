import io
import re
import zipfile

import openpyxl
import pytest

from engine.tables.opening import open_folder, open_upload
from games.workbook.rules.sandbox import Sandbox
from games.workbook.scenario.format import SCENARIO_FORMAT, SHELF
from games.workbook.scenario.sheets import FORMULA_COLUMNS, TABLES
from games.workbook.starter.files import GAME, WRITERS, starter
from games.workbook.starter.notes import NOTES
from tests.games.workbook.simple_players import play
from tests.games.workbook.workbooks import RULES, files, said, value
from tests.servers import ROOT


def read(ending, data, enclosed=None):
    return SCENARIO_FORMAT.examine(open_upload({f"game.{ending}": data, **(enclosed or {})}))


@pytest.mark.parametrize("ending", WRITERS)
def test_the_starter_is_a_game_that_works_with_no_warning(ending):
    findings = read(ending, starter(ending))
    assert (findings.errors, findings.warnings) == ((), ())
    assert findings.scenario == SCENARIO_FORMAT.read(open_folder(GAME))
    game, done = play(findings.scenario.rulebook, seed=1)
    assert (said(game, "loose end"), set(done)) == ([], {"build", "raid", "petition"})


def test_every_column_of_the_format_has_a_note():
    assert {name: set(notes) for name, notes in NOTES.items()} == {
        table.name: {*table.columns, *table.optional_columns} for table in TABLES
    }
    book = openpyxl.load_workbook(io.BytesIO(starter("xlsx")))
    assert all(cell.comment.text for table in TABLES for cell in book[table.name][1])


def test_what_a_spreadsheet_would_spoil_is_formatted_as_text_all_the_way_down():
    book = openpyxl.load_workbook(io.BytesIO(starter("xlsx")))
    for name, columns in {**FORMULA_COLUMNS, "phases": ("length", "turns"), "votes": ("weight", "passes")}.items():
        sheet = book[name]
        for letter in (cell.column_letter for cell in sheet[1] if cell.value in columns):
            assert sheet.column_dimensions[letter].number_format == "@"
            assert {cell.number_format for cell in sheet[letter][1:]} == {"@"}


def test_a_list_refuses_other_words_only_where_the_format_does():
    sheet = openpyxl.load_workbook(io.BytesIO(starter("xlsx")))["actions"]
    lists = {
        sheet.cell(1, each.sqref.sorted()[0].min_col).value: each for each in sheet.data_validations.dataValidation
    }
    assert (lists["settled"].formula1, lists["settled"].showErrorMessage) == ('"now,sealed,control"', True)
    assert (lists["phase"].formula1, lists["phase"].showErrorMessage) == ("phases!$A$2:$A$5001", False)


def test_a_newcomer_can_replace_the_teams_without_touching_anything_else():
    book = openpyxl.load_workbook(io.BytesIO(starter("xlsx")))
    for row, name in zip(book["teams"].iter_rows(min_row=2, max_row=4), ("Rome", "Carthage", "Egypt"), strict=True):
        row[0].value, row[1].value = name.lower(), name
    book.save(saved := io.BytesIO())
    assert "rome-leader" in read("xlsx", saved.getvalue()).scenario.rulebook.everybody


@pytest.mark.parametrize("ending", WRITERS)
def test_a_shipped_game_comes_back_whole_from_a_designers_workbook(ending):
    source = SHELF.open("workbook-salt-road")
    draft = SCENARIO_FORMAT.draft(source)
    assert read(ending, WRITERS[ending](draft), draft.files).scenario == SCENARIO_FORMAT.read(source)


@pytest.mark.parametrize("ending", WRITERS)
def test_a_formula_with_its_equals_sign_is_written_as_text(ending):
    source = open_upload(files(rules=RULES + "start of day|||add|doom|=1 + doom"))
    data = WRITERS[ending](SCENARIO_FORMAT.draft(source))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert not any(mark in archive.read(name) for name in archive.namelist() for mark in (b"<f>", b"table:formula"))
    assert read(ending, data).scenario == SCENARIO_FORMAT.read(source)


def test_the_stored_copy_keeps_the_row_numbers_of_the_organisers_file():
    rules = RULES + "# The morning\nstart of day|||add|doom|1\n|\n|\nend of day|||news|{doom}"
    draft = SCENARIO_FORMAT.draft(open_upload(files(rules=rules)))
    stored = read("xlsx", WRITERS["xlsx"](draft))
    assert [block.row for block in stored.scenario.rulebook.blocks] == [3, 6]
    assert [(each.table, each.row) for each in stored.warnings if each.table == "rules"] == [("rules", 6)]


def test_the_manuals_tables_typed_into_the_starter_make_the_game_that_it_promises():
    page = (ROOT / "docs/organisers/your-own-game.md").read_text(encoding="utf-8").partition("## 3.")[0]
    draft = SCENARIO_FORMAT.draft(open_folder(GAME))
    tables = re.findall(r"(?m)(?:^\|.*\n)+", page)
    for name, table in zip(("phases", "teams", "tracks", "actions", "rules"), tables, strict=True):
        headings, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        kept = [] if name in ("phases", "teams") else draft.tables[name].lines
        draft.tables[name].lines = [*kept, *(dict(zip(headings, row, strict=True)) for row in rows)]
    findings = SCENARIO_FORMAT.examine(draft)
    assert (findings.errors, findings.warnings) == ((), ())
    (game := Sandbox(findings.scenario.rulebook)).start()
    game.do("rome-leader", "launch", ships=2)
    assert (value(game, "rome.fleet"), value(game, "rome.gold")) == ("3", "8")
