"""From the bytes of a CSV file to rows of cells, whichever program saved it."""

import codecs
import csv
import re
from collections.abc import Iterator

from engine.tables.problems import Unreadable

DELIMITERS = ",;\t|"
# As many as an unzipped scenario could hold. Each takes far more room in memory than in a file.
MOST_CELLS = 20_000_000

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_UTF8_LETTER_OR_PUNCTUATION = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_LINE = re.compile(r".*\n|.+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1b]")


def decode(data: bytes) -> str:
    if len(data) > MOST_CELLS and sum(map(data.count, f"{DELIMITERS}\n".encode())) > MOST_CELLS:
        raise Unreadable(f"The file has more than the limit of {MOST_CELLS:,} cells.")
    try:
        # Old DOS programs end a file with Ctrl-Z.
        text = data.decode(_encoding(data)).rstrip("\x1a\x00")
    except UnicodeDecodeError:
        raise Unreadable("The file is damaged or mixes encodings. Save it again as CSV UTF-8.") from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL_CHARACTER.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(f"The file is not plain text: line {line} holds a control character. Save it as CSV.")
    return text


def split(text: str, delimiter: str) -> Iterator[list[str]]:
    """Strict about quotation marks, because a stray one would otherwise swallow the rows below it."""
    if '" ' in text:
        text = re.sub(rf'((?:^|{re.escape(delimiter)}) *+"(?:[^"]++|"")*+") *', r"\1", text, flags=re.MULTILINE)
    lines = (line[0] for line in _LINE.finditer(text))
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        raise Unreadable("A quotation mark here is out of place or never closed, or a cell is far too long.") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 gives itself away: every other byte of a header is zero.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) // 2:
        return "utf-16-le"
    if even.count(0) > len(even) // 2:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if _UTF8_LETTER_OR_PUNCTUATION.search(data) else "cp1252"
    return "utf-8"
