"""Workbooks and zips, and what is written coming back the same."""

import csv
import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.tables import zips
from engine.tables.book import Book
from engine.tables.drafts import Draft, DraftTable
from engine.tables.durations import clock_style
from engine.tables.headers import Table
from engine.tables.opening import open_path, open_upload
from engine.tables.problems import ScenarioError
from engine.tables.writing import csv_files, workbook, zipped

LOG = Table("log", ("entry", "remark"), passages=("remark",))
CLEAN = b"entry,remark\nAden,hot"

HARD = st.sampled_from([*"=+-@'\",;\t|#£ 0", '="', "# ", "1:30", "é", "=SUM(A1)", "<b>&", "007", "TRUE", "𝔘"])
line = st.lists(HARD | st.characters(categories=["Lu", "Ll", "Nd", "Po"], max_codepoint=0x24F), max_size=5).map(
    lambda parts: " ".join("".join(parts).split())
)
passage = st.lists(line, max_size=3).map(lambda lines: "\n".join(lines).strip())


def read(source):
    book = Book(source, [LOG])
    rows = [(row["entry"], row["remark"]) for row in book.rows(LOG) or []]
    book.raise_problems()
    return rows


def refusal(files):
    with pytest.raises(ScenarioError) as refused:
        read(open_upload(files))
    return [str(problem) for problem in refused.value.problems]


def saved(*rows, formats=()):
    book = openpyxl.Workbook()
    book.active.title = "Log "
    for row in rows:
        book.active.append(row)
    for cell, shown_as in dict(formats).items():
        book.active[cell].number_format = shown_as
    book.save(stream := io.BytesIO())
    return {"mine.xlsx": stream.getvalue()}


@settings(max_examples=25)
@given(st.lists(st.tuples(line.filter(bool), passage), min_size=8, max_size=20))
@example([("=1+1", '="x"'), ("'=1", "-2"), ("# no comment", 'a" ,b'), ("'12", "+44\n\n@home"), ("-2+3", "'")])
def test_typed_text_is_never_a_formula_and_comes_back_unchanged(rows):
    draft = Draft({"log": DraftTable(LOG, list(LOG.columns))}, {})
    draft.fill(LOG, ({"entry": entry, "remark": remark} for entry, remark in rows))
    files, book = csv_files(draft), workbook(draft)

    for source in (draft, *map(open_upload, (files, {"a.zip": zipped(files)}, {"a.xlsx": book}))):
        assert read(source) == rows
    for row in csv.reader(io.StringIO(files["log.csv"].decode("utf-8-sig"))):
        assert not [cell for cell in row if cell.startswith(tuple("=+-@\t\r")) and not cell[1:].isdigit()]
        assert not [cell for cell in row if cell.startswith(tuple("=+@"))]
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(book))["log"] for cell in row]
    assert "f" not in {cell.data_type for cell in cells}


def test_a_workbook_is_read_as_its_cells_show():
    rows = [["Ship's log"], [], ["Remark", "Mine", "ENTRY"], [3.0, "#N/A", 1876], [True, None, " Aden ", None, "aside"]]
    assert read(open_upload(saved(*rows))) == [("1876", "3"), ("Aden", "yes")]


def test_a_length_that_a_spreadsheet_took_for_a_time_is_still_minutes_and_seconds():
    typed = [time(4, 0), time(0, 30), timedelta(hours=25), time(0, 4, 10)]
    formats = {"B2": "h:mm", "B3": "h:mm", "B4": "[h]:mm:ss", "B5": "mm:ss"}
    book = Book(open_upload(saved(LOG.columns, *(["step", each] for each in typed), formats=formats)), [LOG])
    rows = book.rows(LOG)
    style = clock_style(row["remark"] for row in rows)
    assert [row.seconds("remark", style) for row in rows] == [240, 30, 1500, 250]


def test_a_value_that_a_spreadsheet_has_lost_is_not_guessed():
    found = refusal(saved(LOG.columns, ["a", "=1+1"], ["b", "#REF!"], ["c", date(2026, 2, 1)]))
    assert [problem.split(":")[0] for problem in found] == [f"log, row {row}, column remark" for row in (2, 3, 4)]
    assert [word in problem for word, problem in zip(("formula", "#REF!", "date"), found, strict=True)] == [True] * 3


@pytest.mark.parametrize(
    "members",
    [
        {"Mine/Log.csv": CLEAN, "__MACOSX/Mine/._Log.csv": b"\0", "Mine/old/log.csv": b"", "readme.txt": b"Hello"},
        {"Mine\\log.csv": CLEAN},
        {"./log.csv": CLEAN},
        saved(LOG.columns, ["Aden", "hot"]),
    ],
    ids=["a zipped folder", "from Windows", "from a shell", "a workbook"],
)
def test_a_zip_means_the_same_as_its_folder(members):
    assert read(open_upload({"mine.zip": zipped(members)})) == [("Aden", "hot")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        *(
            ({"a.zip": zipped({"log.csv": CLEAN, path: b""})}, "leaves its folder")
            for path in ("../log.csv", "a/../../b", "/tmp/log.csv", "..\\log.csv", "C:log.csv")
        ),
        ({"a.zip": zipped({"one/log.csv": CLEAN, "two/log.csv": CLEAN})}, "several folders"),
        ({"a.zip": zipped({"photo.png": b""})}, "no CSV files"),
        ({"a.zip": zipped({"log.csv": CLEAN})[:-9]}, "damaged"),
        ({"a.zip": zipped({f"{number}.csv": b"" for number in range(1001)})}, "limit of 1,000 files"),
        ({"a.zip": CLEAN}, "neither a zip nor"),
        ({"a.xlsx": zipped({"log.csv": CLEAN})}, "damaged"),
        ({"a.ods": b"PK"}, "damaged"),
        ({"a.xlsx": b"", "b.xlsx": b""}, "several workbooks"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(files, cause):
    [problem] = refusal(files)
    assert cause in problem


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_a_file_that_unpacks_past_the_limit_is_refused_unopened(name):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("log.csv", CLEAN)
        archive.getinfo("log.csv").file_size = zips.MAX_UNPACKED_BYTES + 1
    assert refusal({name: stream.getvalue()}) == [f"Unpacked, {name} is larger than the limit of 40 MB."]


def test_a_member_larger_than_it_says_is_refused():
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("log.csv", CLEAN + b"\n" * 100_000)
        archive.getinfo("log.csv").file_size = len(CLEAN)
    assert "damaged" in refusal({"a.zip": stream.getvalue()})[0]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.zip").open("wb") as file:
        file.truncate(zips.MAX_BYTES + 1)
    with pytest.raises(ScenarioError, match="limit of 20 MB"):
        open_path(tmp_path / "a.zip")


WHOLE = {"a.xlsx": saved(LOG.columns, ["Aden", "hot"])["mine.xlsx"], "a.zip": zipped({"log.csv": CLEAN})}


@settings(max_examples=120)
@given(st.sampled_from(sorted(WHOLE)), st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_file_with_a_damaged_byte_is_read_rightly_or_refused(name, where, flipped):
    data = bytearray(WHOLE[name])
    data[int(where * len(data))] ^= flipped
    try:
        rows = read(open_upload({name: bytes(data)}))
    except ScenarioError:
        return
    assert rows == [("Aden", "hot")]


@pytest.mark.parametrize("book", ["mine-", "Day two - final - ", "gunboat-1876-"])
def test_sheets_that_were_all_saved_as_csv_at_once_carry_their_books_name(book):
    assert read(open_upload({f"{book}log.csv": CLEAN, f"{book}notes.csv": b""})) == [("Aden", "hot")]
    assert "missing" in refusal({f"{book}log.csv": CLEAN, "notes.csv": b""})[0]
    assert read(open_upload({"log.csv": CLEAN, f"{book}log.csv": b""})) == [("Aden", "hot")]
