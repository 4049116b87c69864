"""A scenario's tables as plain text, to be changed and written out again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.tables.book import Book
from engine.tables.cells import guarded, tidy
from engine.tables.headers import Table
from engine.tables.names import fold
from engine.tables.sources import Enclosures, Grid, Source, in_hand

DraftRow = dict[str, str]


@dataclass
class DraftTable:
    """`columns` has the organiser's own as well. A line may lack any of them."""

    table: Table
    columns: list[str]
    lines: list[DraftRow] = field(default_factory=list)

    def put(self, line: DraftRow, column: str, value: object) -> None:
        if column not in self.columns:
            self.columns.append(column)
        text = "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
        # Text that is typed into a form is meant as it stands.
        line[column] = tidy(guarded(text), lines=column in self.table.passages)

    def add(self, **values: object) -> DraftRow:
        line: DraftRow = {}
        self.lines.append(line)
        for column, value in values.items():
            self.put(line, column, value)
        return line

    def line_for(self, column: str, *spellings: str) -> DraftRow | None:
        wanted = set(map(fold, spellings))
        return next((line for line in self.lines if fold(line.get(column, "")) in wanted), None)

    def cells(self) -> list[list[str]]:
        return [self.columns, *([line.get(column, "") for column in self.columns] for line in self.lines)]


@dataclass
class Draft:
    """It is a source too, so a change is checked by the same reader as a file."""

    tables: dict[str, DraftTable]
    files: dict[str, bytes]
    is_stored: bool = field(default=False, compare=False)

    is_delimited = False

    @classmethod
    def of(cls, source: Source, tables: Sequence[Table]) -> "Draft":
        """Titles, comments and blank rows are left behind, and so is any file that no setting names."""
        book, sheets = Book(source, tables), {}
        for table in tables:
            columns, lines = book.whole(table)
            sheets[table.name] = DraftTable(table, columns, lines)
        book.raise_problems()
        settings = sheets["settings"].lines if "settings" in sheets else []
        named = {fold(line.get("value", "")) for line in settings}
        files = {name: read() for name, read in source.enclosures.items() if fold(name) in named - {""}}
        return cls(sheets, files, source.is_stored)

    def __getitem__(self, table: Table) -> DraftTable:
        return self.tables[table.name]

    def fill(self, table: Table, lines: Iterable[Mapping[str, object]]) -> None:
        """Put these lines in place of all that a table has."""
        self[table].lines = []
        for line in lines:
            self[table].add(**line)

    @property
    def enclosures(self) -> Enclosures:
        return {name: in_hand(data) for name, data in self.files.items()}

    def sheets(self) -> Mapping[str, str]:
        return {name: name for name in self.tables}

    def grids(self, sheet: str) -> Sequence[Grid]:
        return [iter([list(map(guarded, row)) for row in self.tables[sheet].cells()])]
