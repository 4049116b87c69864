"""What went into a result, figure by figure, so that it is shown only to those who may know them all."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from games.workbook.formulas.arithmetic import in_figures
from games.workbook.formulas.glossary import Glossary
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.world import Owner, Scope, SetName, Thing, Value


class FigureSource(StrEnum):
    TRACK = "track"
    WAS = "was"
    # Whether one holder has an item; anything about one copy; anything about all of an item's copies.
    HAND = "hand"
    COPY = "copy"
    COPIES = "copies"
    GROUP = "group"
    ORDERS = "orders"
    # These are no secret.
    HOLDER = "holder"
    FIXED = "fixed"
    TABLE = "table"
    DICE = "dice"


class FigureRead(NamedTuple):
    source: FigureSource
    key: str
    owner: Owner = ()
    value: Value = None


@dataclass(frozen=True)
class Result:
    value: Value
    working: tuple[FigureRead, ...] = ()


def shown(glossary: Glossary, value: Value) -> str:
    """As it stands in a text."""
    if isinstance(value, Thing):
        return glossary.name(value)
    if isinstance(value, SetName):
        return value.key
    return "nobody" if value is None else value if isinstance(value, str) else in_figures(value)


def lines(glossary: Glossary, working: tuple[FigureRead, ...]) -> list[tuple[str, str]]:
    """Each figure's label and value."""
    return [(_label(glossary, each), shown(glossary, each.value)) for each in working if each.value is not None]


def named_in(formula: Formula | None, scope: Scope) -> list[tuple[str, str]]:
    """The asks and the `let` names that are numbers, of those that a formula mentions."""
    numbers = [(name, value) for name, value in scope.items() if isinstance(value, int | Fraction)]
    words = re.findall(r"\w+", formula.text.lower()) if formula and numbers else ()
    return [(name.replace("_", " ").capitalize(), in_figures(value)) for name, value in numbers if name in words]


def _label(glossary: Glossary, figure: FigureRead) -> str:
    whose = f" ({glossary.name(figure.owner[0])})" if figure.owner else ""
    match figure.source:
        case FigureSource.TRACK:
            return glossary.label(figure.key, figure.owner)
        case FigureSource.WAS:
            return f"{glossary.label(figure.key, figure.owner)} as the turn began"
        case FigureSource.HAND | FigureSource.COPIES:
            return f"Copies of {glossary.name(glossary.things[figure.key])}{whose}"
        case FigureSource.ORDERS:
            return f"Orders to {glossary.actions[figure.key]}"
        case FigureSource.TABLE:
            return f"From the table {figure.key}"
        case FigureSource.DICE:
            return f"Roll of {figure.key}"
    return f"{figure.key.replace('_', ' ').capitalize()}{whose}"
