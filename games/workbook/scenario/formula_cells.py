"""Cells that hold formulas and texts: parsed, checked and complained of where they stand."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from engine.tables.problems import Problem, ScenarioError
from engine.tables.rows import Row
from games.workbook.formulas import types
from games.workbook.formulas.checking import Checked, Checker, Names
from games.workbook.formulas.glossary import PAIRS, WORLD
from games.workbook.formulas.parsing import Formula, FormulaText, parse
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.types import Base, Type
from games.workbook.formulas.working import FigureSource
from games.workbook.formulas.world import Sort, Thing, team_of
from games.workbook.scenario.reading import Reading
from games.workbook.scenario.rulebook import Rulebook, Seats
from games.workbook.scenario.secrets import betrayals
from games.workbook.scenario.sheets import LONGEST_TEXT, MOST_FORMULA_CHARACTERS

MOST_FAULTS_A_CELL = 5


def names_for(things: Iterable[Thing]) -> dict[str, Type]:
    """The names in scope where something is done for each of these."""
    found = frozenset(things)
    names = {sort.value: Type(Base.THING, found) for sort in {thing.sort for thing in found}}
    if Sort.ROLE in names:
        names["team"] = Type(Base.THING, frozenset(map(team_of, found)))
    return names


class FormulaCells:
    """`asks` has what each action's orders carry, and `remembered` the tracks that WAS has been asked of."""

    def __init__(self, reading: Reading, book: Rulebook) -> None:
        self.reading, self.book = reading, book
        self.asks: dict[str, Names] = {}
        self.remembered: set[str] = set()
        self._characters = 0
        copies = {item.key: sum(lot.copies for lot in item.lots) for item in book.items}
        self.sizes = {
            key: max(1, sum(copies.get(each.key, 1) for each in members)) for key, members in book.glossary.sets.items()
        } | {PAIRS: len(book.teams) ** 2}

    def names_of(self, key: str) -> dict[str, Type]:
        """For a track's `of`, or a `for_each`."""
        sets = self.book.glossary.sets
        if key == PAIRS:
            return dict.fromkeys(("team", "other"), Type(Base.THING, frozenset(sets["teams"])))
        if key in self.asks:
            return dict(self.asks[key])
        if key in ("roles", "places", "items") and not sets[key]:
            return dict.fromkeys((key[:-1], *["team"] * (key == "roles")), types.UNKNOWN)
        return {} if key == WORLD else names_for(sets.get(key, ()))

    def formula(self, text: str) -> Formula:
        """The reader of cells takes the marks off ="a" & x & "b", as it does off ="007"."""
        if '"' in text and not _parses(text) and _parses(f'"{text}"'):
            return Formula(f'"{text}"')
        return Formula(text)

    def checker(self, row: Row, formula: Formula) -> Checker:
        self._characters += len(formula.text)
        if self._characters > MOST_FORMULA_CHARACTERS:
            message = f"The formulas come to more than the limit of {MOST_FORMULA_CHARACTERS:,} characters."
            raise ScenarioError([*self.reading.book.failure().problems, Problem(message, row.table, row.position)])
        return Checker(self.book.glossary, formula, self.asks, self.sizes)

    def report(self, row: Row, column: str, checked: Checked) -> Checked:
        for message in list(dict.fromkeys(map(str, checked.errors)))[:MOST_FAULTS_A_CELL]:
            row.complain(column, message)
        self.remembered.update(key for each in checked.readings if each.source is FigureSource.WAS for key in each.keys)
        return checked

    def check(
        self, row: Row, column: str, formula: Formula, names: Names, wanted: Base | None, *, dice: bool = False
    ) -> Checked:
        return self.report(row, column, self.checker(row, formula).check(names, wanted, dice=dice))

    def cell(
        self, row: Row, column: str, names: Names, wanted: Base | None, *, dice: bool = False
    ) -> tuple[Formula | None, Checked]:
        if not row[column]:
            return None, Checked()
        formula = self.formula(row[column])
        return formula, self.check(row, column, formula, names, wanted, dice=dice)

    def text(self, row: Row, column: str, names: Names, *, dice: bool = False) -> tuple[FormulaText | None, Checked]:
        found = Checked()
        if not (words := row.text(column, default="", longest=LONGEST_TEXT)):
            return None, found
        text = FormulaText(words)
        try:
            formulas = [part for part in text.parts if isinstance(part, Formula)]
        except FormulaError as error:
            row.complain(column, str(error))
            return None, found
        for formula in formulas:
            found.readings += self.check(row, column, formula, names, None, dice=dice).readings
        return text, found

    def forbid_secrets(self, row: Row, column: str, checked: Checked, seats: Seats) -> None:
        consequence = ", and a price, a list or a refusal would betray it. Test it in succeeds or in a rule instead."
        for error in betrayals(self.book, checked.readings, seats, ("team", "role"), consequence):
            row.complain(column, str(error))

    def warn_of_secrets(self, row: Row, column: str, checked: Checked, seats: Seats, selves: Collection[str]) -> None:
        for error in betrayals(self.book, checked.readings, seats, selves, ", and shows it to them."):
            self.reading.warn(row, column, str(error))


def _parses(text: str) -> bool:
    with suppress(FormulaError):
        return bool(parse(text))
    return False
