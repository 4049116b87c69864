"""Opens an archive, and gives its rows as this release would have written them, each with a new id."""

import io
import os
import re
import secrets
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import BinaryIO

from engine.archive import layout, upgrades, weighing
from engine.archive.layout import Row
from engine.archive.parsing import Damage, decoded, entry_in, objects_in
from engine.core import limits
from engine.models import Entry, Record
from engine.refusals import Invalid, TooLarge
from engine.tables import zips

# All of an id but its first group, since a search is far quicker for what begins with a known character.
ID = re.compile(rb"(-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12})")
CHANGED_ID = re.compile(rb'"id"\s*:\s*"[0-9a-f]{8}' + ID.pattern)
ZIP_BEGINS = b"PK\x03\x04"
MOST_BLANK_LINES = 1000
BLOCK_BYTES = 256 * 1024
UPGRADE = "Upgrade this copy to open it."
IF_YOUR_OWN = "If it is your own, put it in a new folder inside the backups folder, and open it with `umpire import`."


def too_large(name: str, limit: str = "an archive may be at most 200 MB") -> TooLarge:
    return TooLarge(f"“{name}” is too large: {limit}. {IF_YOUR_OWN}")


def newer(name: str, sign: str) -> Invalid:
    return Invalid(f"“{name}” was made by a newer Gunboat Umpire: {sign}. {UPGRADE}")


class Archive:
    """`bytes_read` counts the text that has been unpacked so far. One that `is_trusted` may be of any size."""

    def __init__(self, stream: BinaryIO, name: str, *, is_trusted: bool = False) -> None:
        self.name, self._is_trusted = name, is_trusted
        self._ids: set[bytes] = set()
        # An id's last group becomes this. The 74 bits of chance that are left still tell it from every other.
        self._ending = secrets.token_hex(6)
        self._zip = self._opened(stream)
        self.bytes_read = self._files_read = self._weight = 0
        manifest = self._manifest()
        if manifest.get("application") != layout.APPLICATION:
            raise self._foreign()
        if type(version := manifest.get("format")) is not int or version < 1:
            raise Damage("it has no format version")
        if version > upgrades.current_format():
            raise newer(name, f"its format is {version}, and this one reads up to {upgrades.current_format()}")
        self.title = str(manifest.get("title", ""))
        self._counts: dict[str, int] = manifest["tables"]
        self._steps = upgrades.since(version)
        if not is_trusted:
            self._weigh()

    def journal(self) -> Iterator[tuple[Row, list[Row], Iterable[list[Row]]]]:
        """Each entry with its records, and its changes some at a time. Go through those before storing the entry.

        A row's id is first met here, so read this before the game's tables.
        """
        for lines in self._lines(layout.JOURNAL):
            lines.reverse()
            while lines:
                entry, pieces = entry_in(lines.pop())
                records, pieces = entry.pop("records"), map(self._with_proper_ids, pieces)
                if self._steps:
                    entry["changes"] = [
                        each for some in pieces for each in upgrades.upgraded_changes(self._steps, some)
                    ]
                    records = [self._upgraded(Record._meta.label_lower, record) for record in records]
                    entry, pieces = self._upgraded(Entry._meta.label_lower, entry), [entry["changes"]]
                yield entry, records, pieces

    def rows(self, *only: str) -> Iterator[tuple[str, list[Row]]]:
        """Some at a time, with their table's name."""
        for name in only or self._counts:
            count = 0
            for lines in self._lines(layout.member_for(name)):
                if (count := count + len(lines)) > self._counts[name]:
                    raise Damage(f"the table {name} should have {self._counts[name]} rows, and has more")
                if not self._steps:
                    yield name, objects_in(lines)
                    continue
                filed = (each for row in objects_in(lines) for each in upgrades.upgraded(self._steps, name, row))
                yield from ((table, [row for _, row in alike]) for table, alike in groupby(filed, itemgetter(0)))
            if count != self._counts[name]:
                raise Damage(f"the table {name} should have {self._counts[name]} rows, and has {count}")

    def add_weight(self, weight: int) -> None:
        self._weight += weight
        self._require(self._weight, limits.ARCHIVE_VALUES, f"it has over {_millions(limits.ARCHIVE_VALUES)} values")

    def file(self, member: str) -> bytes:
        if member not in self._zip.namelist():
            raise Damage(f"{member[:100]} is missing")
        if self._zip.getinfo(member).file_size > limits.REQUEST_BYTES:
            raise TooLarge(f"“{self.name}” is too large: a picture in it may be at most 1 MB.")
        # Many rows may name one file.
        self._files_read += self._zip.getinfo(member).file_size
        self._require(self._files_read, limits.ARCHIVE_BYTES, "its pictures may be at most 200 MB")
        self.add_weight(self._zip.getinfo(member).file_size // weighing.BYTES_OF_A_FILE)
        return self._zip.read(member)

    def _require(self, size: int, most: int, limit: str) -> None:
        if size > most and not self._is_trusted:
            raise too_large(self.name, limit)

    def _manifest(self) -> Row:
        with self._buffered(layout.MANIFEST) as member:
            text = member.read(limits.REQUEST_BYTES)
        return objects_in([decoded(text)])[0] if text.strip() else {}

    def _weigh(self) -> None:
        """Unparsed and in blocks, which is so much quicker than loading that a refusal need not wait for any."""
        in_memory, most_values = 0, limits.ARCHIVE_TABLE_VALUES
        for member in filter(_is_text, self._zip.namelist()):
            with self._buffered(member) as lines:
                while block := lines.read(BLOCK_BYTES):
                    block = self._within_limits(member, block + lines.readline(limits.ARCHIVE_LINE_BYTES + 1))
                    weight = self._weight_of(member, block)
                    in_memory += weight * (member not in weighing.STREAMED)
                    self._require(in_memory, most_values, f"its tables have over {_millions(most_values)} values")
                    self.add_weight(weight)

    def _weight_of(self, member: str, text: bytes) -> int:
        return weighing.weight_of(member, text) * (weighing.OLDER if self._steps else 1)

    def _within_limits(self, member: str, text: bytes) -> bytes:
        """Only the last line of a block can be long."""
        line, of = text[text.rfind(b"\n", 0, -1) + 1 :], f"a line of {member[:100]}"
        most_bytes, most_values = limits.ARCHIVE_LINE_BYTES, limits.ARCHIVE_LINE_VALUES
        self._require(len(line), most_bytes, f"{of} may be at most {most_bytes // 1024**2} MB")
        self._require(self._weight_of(member, line), most_values, f"{of} has over {_millions(most_values)} values")
        return text

    def _buffered(self, member: str) -> BinaryIO:
        """The zipfile module's own `readline` is slow over long lines."""
        return io.BufferedReader(self._zip.open(member), BLOCK_BYTES)  # type: ignore[type-var]

    def _opened(self, stream: BinaryIO) -> zipfile.ZipFile:
        if stream.seek(0, os.SEEK_END) > limits.ARCHIVE_BYTES and not self._is_trusted:
            raise too_large(self.name)
        stream.seek(0)
        if stream.read(len(ZIP_BEGINS)) != ZIP_BEGINS:
            raise self._foreign()
        # Counted first, since the zipfile module would hold a directory of millions in memory.
        listed = sum(chunk.count(zips.LISTS_A_FILE) for chunk in iter(partial(stream.read, 1024**2), b""))
        self._require(listed, limits.ARCHIVE_FILES, f"an archive may hold at most {limits.ARCHIVE_FILES:,} files")
        try:
            opened = zipfile.ZipFile(stream)
        except zipfile.BadZipFile:
            raise Damage("its end is missing, as if it had not been copied in full") from None
        members = opened.infolist()
        # The zipfile module never gives more of an ordinary member than the size that it declares.
        unpacked = sum(member.file_size for member in members if _is_text(member.filename))
        self._require(unpacked, limits.ARCHIVE_UNPACKED_BYTES, "an archive may be at most 300 MB unpacked")
        for member in members:
            if zips.leaves_its_folder(member):
                raise Damage(f"it holds a path that leaves its folder: {member.filename[:60]!r}")
            if not zips.is_ordinary(member):
                raise Damage("it has a password or an unusual compression")
        if layout.MANIFEST not in opened.namelist():
            raise self._foreign()
        return opened

    def _lines(self, member: str) -> Iterator[list[str]]:
        """A block of them at a time, with their new ids. One line may be a tenth of the memory, so no copy is kept."""
        if member not in self._zip.namelist():
            raise Damage(f"{member} is missing")
        blank = 0
        with self._buffered(member) as stream:
            while (lines := decoded(self._renamed(self._next_block(member, stream))).split("\n")) != [""]:
                blank += len(lines) - (not lines[-1])
                lines = [line for line in lines if line and not line.isspace()]
                if (blank := blank - len(lines)) > MOST_BLANK_LINES:
                    raise Damage(f"{member} is full of blank lines")
                yield lines

    def _next_block(self, member: str, stream: BinaryIO) -> bytes:
        block = stream.read(BLOCK_BYTES) + stream.readline()
        self.bytes_read += len(block)
        if member == layout.JOURNAL:
            self._ids.update(CHANGED_ID.findall(block))
            self._require(len(self._ids), limits.ARCHIVE_ROWS, f"it has over {limits.ARCHIVE_ROWS:,} rows")
        return block

    def _renamed(self, text: bytes) -> bytes:
        """An id may stand anywhere, even inside a JSON column. Text that only looks like one is left as it is."""
        parts, ending, ids = ID.split(text), self._ending.encode(), self._ids
        parts[1::2] = [part[:-12] + ending if part in ids else part for part in parts[1::2]]
        return b"".join(parts)

    def _with_proper_ids(self, changes: list[Row]) -> list[Row]:
        if not all(change["id"].endswith(self._ending) for change in changes):
            raise Damage("its journal changes a row that has no proper id")
        return changes

    def _upgraded(self, table: str, row: Row) -> Row:
        return found[0][1] if (found := upgrades.upgraded(self._steps, table, row)) else row

    def _foreign(self) -> Invalid:
        return Invalid(f"“{self.name}” is not a Gunboat Umpire archive.")


def _is_text(member: str) -> bool:
    """Pictures are counted as they are read, and anything else is never opened."""
    return member == layout.JOURNAL or member.startswith("tables/")


def _millions(count: int) -> str:
    return f"{count / 1e6:g} million"
