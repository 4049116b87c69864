"""A rulebook as JSON, and back. Nothing is checked again, and no formula is parsed until it is used."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from games.workbook.formulas.parsing import Formula, FormulaText
from games.workbook.scenario.rulebook import Rulebook


def to_json(rulebook: Rulebook) -> dict[str, Any]:
    return dict(_written(rulebook))


def from_json(stored: Mapping[str, Any]) -> Rulebook:
    """A field that the stored form lacks takes its default, so that one can be added."""
    rulebook: Rulebook = _reader(Rulebook)(stored)
    return rulebook


def _written(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Formula | FormulaText):
        return value.text
    if isinstance(value, Fraction):
        return {"exactly": str(value)}
    if isinstance(value, tuple):
        return list(map(_written, value))
    if isinstance(value, dict):
        return {key: _written(each) for key, each in value.items()}
    if is_dataclass(value):
        return {each.name: _written(getattr(value, each.name)) for each in fields(value)}
    return value


def _exact(value: Any) -> Any:
    return Fraction(value["exactly"]) if isinstance(value, dict) else value


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Fraction or (origin is UnionType and Fraction in parts):
        return _exact
    if origin is UnionType:
        read = _reader(next(part for part in parts if part is not NoneType))
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        return lambda values: tuple(map(_reader(parts[0]), values))
    if origin is Mapping:
        return lambda values: {key: _reader(parts[1])(each) for key, each in values.items()}
    record: Callable[..., Any] = kind
    if is_dataclass(kind) and kind not in (Formula, FormulaText):
        readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda values: record(**{name: readers[name](each) for name, each in values.items()})
    return record
