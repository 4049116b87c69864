"""Rule questions as JSON Lines: strict reading of their fields, and one answer for each line."""

import json
import math
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from engine.rules.dice import Contest, Modifier, Opposed, Roller, RuleError, Threshold, scripted

MAX_LINE_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_NUMBER = 1_000_000
MAX_DIGITS = 100

Word = TypeVar("Word", bound=StrEnum)
Answer = dict[str, object]


class QuestionError(RuleError):
    """A question that cannot be read. The message names the field."""


class Question:
    """The fields of one JSON object. Nothing is coerced, and a field that the rule never reads is an error."""

    def __init__(self, fields: Mapping[str, object], path: str = "") -> None:
        self._fields = fields
        self._path = path
        self._read: set[str] = set()
        self._parts: list[Question] = []

    def has(self, name: str) -> bool:
        return name in self._fields

    def holds(self, name: str, kind: type) -> bool:
        """For a field that may take more than one form."""
        return type(self._fields.get(name)) is kind

    def names(self) -> list[str]:
        return list(self._fields)

    def text(self, name: str) -> str:
        value = self._take(name, None)
        if not isinstance(value, str):
            raise _wrong(self._path + name, "text", value)
        return value

    def texts(self, name: str) -> list[str]:
        items = self._items(name, "a list of texts")
        return [items.text(index) for index in items.names()]

    def words(self, name: str, words: type[Word]) -> list[Word]:
        items = self._items(name, "a list of words")
        return [items.word(index, words) for index in items.names()]

    def parts(self, name: str) -> "list[Question]":
        items = self._items(name, "a list of objects")
        return [items.part(index) for index in items.names()]

    def number(self, name: str, *, default: int | None = None, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
        """A whole number, which is required unless it has a default."""
        return _whole(self._path + name, self._take(name, default), least, most)

    def count(self, name: str) -> int:
        return self.number(name, default=0, least=0)

    def flag(self, name: str) -> bool:
        value = self._take(name, False)
        if not isinstance(value, bool):
            raise _wrong(self._path + name, "true or false", value)
        return value

    def word(self, name: str, words: type[Word], *, default: Word | None = None) -> Word:
        value = self._take(name, default)
        for word in words:
            if word == value:
                return word
        raise _wrong(self._path + name, f"one of {', '.join(words)}", value)

    def numbers(self, name: str, *, least: int = 0) -> tuple[int, ...]:
        values = self._take(name, [])
        if not isinstance(values, list):
            raise _wrong(self._path + name, "a list of whole numbers", values)
        return tuple(_whole(f"{self._path}{name}[{index}]", value, least) for index, value in enumerate(values))

    def counts(self, name: str, words: type[Word]) -> dict[Word, int]:
        """An object that holds a count for any of the words."""
        part = self.part(name, required=False)
        return {word: count for word in words if (count := part.count(word))}

    def part(self, name: str, *, required: bool = True) -> "Question":
        fields = self._take(name, None if required else {})
        if not isinstance(fields, dict):
            raise _wrong(self._path + name, "an object", fields)
        self._parts.append(Question(fields, f"{self._path}{name}."))
        return self._parts[-1]

    def dice(self) -> Roller | None:
        """The dice as thrown, or None when the question asks for the odds."""
        return scripted(self.numbers("dice", least=-MAX_NUMBER)) if self.has("dice") else None

    def refuse_unknown_fields(self) -> None:
        for name in self._fields:
            if name not in self._read:
                raise QuestionError(f"Unknown field {_shown(self._path + name)}.")
        for part in self._parts:
            part.refuse_unknown_fields()

    def _items(self, name: str, wanted: str) -> "Question":
        """A list, read as an object whose fields are named `[0]`, `[1]` and so on."""
        values = self._take(name, [])
        if not isinstance(values, list):
            raise _wrong(self._path + name, wanted, values)
        self._parts.append(Question({f"[{index}]": value for index, value in enumerate(values)}, self._path + name))
        return self._parts[-1]

    def _take(self, name: str, default: object) -> object:
        self._read.add(name)
        if default is None and name not in self._fields:
            raise QuestionError(f'The field "{self._path}{name}" is missing.')
        return self._fields.get(name, default)


Rule = Callable[[Question], Answer]


def answer_lines(lines: Iterable[bytes], rules: Mapping[str, Rule]) -> Iterator[Answer]:
    """Answer each line in order. One that cannot be answered gets an `error`, and the rest go on."""
    for raw in lines:
        if line := raw.removeprefix(BOM_UTF8).strip():
            yield _answer(line, rules)


def threshold_answer(test: Threshold, roller: Roller | None, *, verdict: str = "success") -> Answer:
    facts: Answer = {"target": test.target, "modifiers": _listed(test.modifiers)}
    if roller is None:
        return {"odds": odds_text(test.odds), **facts}
    outcome = test.roll(roller)
    return {"total": outcome.total, verdict: outcome.success, **facts}


def opposed_odds_answer(test: Opposed) -> Answer:
    return {"odds": odds_text(test.odds), "modifiers": {"a": _listed(test.a_modifiers), "b": _listed(test.b_modifiers)}}


def contest_answer(contest: Contest) -> Answer:
    return {
        "winner": contest.winner,
        "margin": contest.margin,
        "totals": {"a": contest.a_total, "b": contest.b_total},
        "modifiers": {"a": _listed(contest.a_modifiers), "b": _listed(contest.b_modifiers)},
    }


def odds_text(odds: Fraction) -> str:
    return f"{odds.numerator}/{odds.denominator}"


def _listed(modifiers: Iterable[Modifier]) -> list[Answer]:
    return [{"label": modifier.label, "value": modifier.value} for modifier in modifiers]


def _answer(line: bytes, rules: Mapping[str, Rule]) -> Answer:
    identity = None
    try:
        fields = _parse(line)
        identity = _echoable(fields.pop("id", None))
        # A file of test cases, each with its expected answer, is also a file of questions.
        fields.pop("expect", None)
        rule = _rule_named(fields.pop("rule", None), rules)
        question = Question(fields)
        answer = rule(question)
        question.refuse_unknown_fields()
    except RuleError as error:
        return {"id": identity, "error": str(error)}
    return {"id": identity, **answer}


def _parse(line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE_BYTES:
        raise QuestionError(f"The line is longer than the limit of {MAX_LINE_BYTES:,} bytes.")
    try:
        fields = json.loads(line.decode("utf-8"), parse_int=_bounded_int, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise QuestionError("The line is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        raise QuestionError(f"The line is not JSON: {error.msg} (character {error.pos + 1}).") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(fields, dict):
        raise QuestionError("A question must be a JSON object.")
    return fields


def _bounded_int(digits: str) -> int | float:
    """Converting a very long number is slow. As infinity it is still refused, under its field's name."""
    return int(digits) if len(digits) <= MAX_DIGITS else math.inf


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise QuestionError(f"The field {_shown(name)} is given twice.")
        fields[name] = value
    return fields


def _echoable(identity: object, depth: int = 1) -> object:
    """The id goes back out, so it must be something that JSON can carry."""
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(identity, float) and not math.isfinite(identity):
        raise QuestionError('The field "id" holds a number that JSON cannot carry.')
    if isinstance(identity, dict | list):
        for item in identity.values() if isinstance(identity, dict) else identity:
            _echoable(item, depth + 1)
    return identity


def _too_deep() -> QuestionError:
    return QuestionError(f"The line is nested more than {MAX_DEPTH} deep.")


def _rule_named(name: object, rules: Mapping[str, Rule]) -> Rule:
    if name is None:
        raise QuestionError('The field "rule" is missing.')
    if not isinstance(name, str) or name not in rules:
        raise _wrong("rule", f"one of {', '.join(rules)}", name)
    return rules[name]


def _whole(field: str, value: object, least: int, most: int = MAX_NUMBER) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise _wrong(field, f"a whole number from {least:,} to {most:,}", value)
    return value


def _wrong(field: str, wanted: str, value: object) -> QuestionError:
    return QuestionError(f'The field "{field}" must be {wanted}, not {_shown(value)}.')


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
