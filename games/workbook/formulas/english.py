"""Formulas in plain English, for the Rules tab."""

from collections.abc import Iterable
from fractions import Fraction

from games.workbook.formulas.glossary import Glossary
from games.workbook.formulas.parsing import Formula, FormulaText
from games.workbook.formulas.tree import OVER_SETS, Call, Chain, Literal, Node, Path, Signed, over_set, word_of

_SIGNS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "&": "followed by",
    "=": "is",
    "<>": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
_PRECEDENCE = {"*": 3, "/": 3, "+": 2, "-": 2, "&": 1}
_NAMES = {
    "team": "the team",
    "role": "the player",
    "place": "the place",
    "item": "the item",
    "other": "the other team",
    "actor": "the acting team",
    "each": "each one",
    "turn": "the number of the turn",
    "success": "it succeeds",
    "option": "the option chosen",
    "true": "yes",
    "false": "no",
    "nobody": "nobody",
}
_CALLS = {
    "not": "it is not so that {}",
    "abs": "the size of {}",
    "round": "{}, rounded",
    "floor": "{}, rounded down",
    "ceiling": "{}, rounded up",
    "mod": "the remainder when {} is divided by {}",
    "hits": "the number of dice that show {2} or more, when {0} of {1} sides are thrown",
    "has": "{} holds {}",
    "next_to": "{} is next to {}",
    "was": "{} as the turn began",
}
_NO_NOUNS = ("how", "what", "when", "where", "which", "who", "whom", "whose", "why", "at", "for", "from", "to", "with")
# These read as one phrase, and need no brackets inside a longer one.
_CLOSED = ("d", "was", "has", "next_to")


def amount_of(name: str, amount: int | str) -> str:
    """With the figure last, a name such as Guineas need not agree with it."""
    return f"{name} × {amount:,}" if isinstance(amount, int) else f"{name} × {amount}"


def joined(words: Iterable[str], last_by: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {last_by} {last}" if first else last


def times_a_turn(times: int) -> str:
    return f"{({1: 'once', 2: 'twice'}).get(times, f'{times} times')} a turn"


def named(name: str) -> str:
    """An ask or a `let`. One that is called `how_many` or `to` takes no article."""
    words = name.replace("_", " ")
    return f"“{words}”" if words.partition(" ")[0] in _NO_NOUNS else f"the {words}"


def in_english(glossary: Glossary, formula: Formula) -> str:
    return _words(glossary, formula.tree)


def part_in_english(glossary: Glossary, part: Node) -> str:
    return _words(glossary, part)


def text_in_english(glossary: Glossary, text: FormulaText) -> str:
    return "".join(part if isinstance(part, str) else f"[{in_english(glossary, part)}]" for part in text.parts)


def _words(glossary: Glossary, node: Node) -> str:
    if isinstance(node, Literal):
        if isinstance(node.value, Fraction):
            return f"{float(node.value):.12g}"
        return f"“{node.value}”" if isinstance(node.value, str) else str(node.value)
    if isinstance(node, Path):
        return _path(glossary, node)
    if isinstance(node, Signed):
        return f"{'minus ' * (node.sign < 0)}{_part(glossary, node.operand)}"
    if isinstance(node, Call):
        return _call(glossary, node)
    level, (sign, second) = _PRECEDENCE.get(node.rest[0][0], 0), node.rest[0]
    if sign == "*" and len(node.rest) == 1 and isinstance(node.first, Literal) and is_a_condition(second):
        return f"{_words(glossary, node.first)} if {_words(glossary, second)}"

    def term(operand: Node) -> str:
        is_counted = level > _PRECEDENCE["&"] and is_a_condition(operand)
        return f"(1 if {_words(glossary, operand)})" if is_counted else _part(glossary, operand, level)

    return " ".join([term(node.first), *(f"{_SIGNS[sign]} {term(operand)}" for sign, operand in node.rest)])


def is_a_condition(node: Node) -> bool:
    if isinstance(node, Call):
        return node.name in ("and", "or", "not", "has", "next_to")
    return isinstance(node, Chain) and node.rest[0][0] not in _PRECEDENCE


def _part(glossary: Glossary, node: Node, level: int = 9) -> str:
    """Words have no precedence, so a sum inside anything but a comparison is bracketed."""
    words = _words(glossary, node)
    if isinstance(node, Chain):
        return words if level == 0 and node.rest[0][0] in _PRECEDENCE else f"({words})"
    is_open = isinstance(node, Call) and node.name not in _CLOSED and node.name not in glossary.tracks
    return f"({words})" if is_open else words


def _path(glossary: Glossary, path: Path) -> str:
    first, *fields = path.names
    if first in glossary.tracks:
        words = glossary.tracks[first].name
    elif first in glossary.things:
        words = glossary.name(glossary.things[first])
    else:
        words = _NAMES.get(first) or f"{'one of ' * (first in glossary.sets)}{named(first)}"
    for name in fields:
        label = glossary.tracks[name].name if name in glossary.tracks else name.replace("_", " ")
        words = f"{words}’s {'place' if name == 'at' else label}"
    return words


def _call(glossary: Glossary, call: Call) -> str:
    name = call.name
    if name in OVER_SETS:
        return _over_set(glossary, call)
    if name == "not" and word_of(call.args[0]) == "success":
        return "it fails"
    if name in ("and", "or"):
        parts = ((_part if isinstance(arg, Call) else _words)(glossary, arg) for arg in call.args)
        return joined(parts, name)
    if name == "if":
        condition, then, otherwise, *_ = [
            *((_part if isinstance(a, Call) else _words)(glossary, a) for a in call.args),
            "0",
        ]
        return f"{then} if {condition}, and otherwise {otherwise}"
    args = [_part(glossary, arg) for arg in call.args]
    if name == "d":
        is_plain = all(isinstance(arg, Literal) for arg in call.args)
        return f"a roll of {args[0]}d{args[1]}" if is_plain else f"a roll of {args[0]} dice of {args[1]} sides"
    if name in ("min", "max"):
        return f"the {'lowest' if name == 'min' else 'highest'} of {joined(args)}"
    if name == "lookup":
        row = f", in the row for {args[1]}" if len(args) == 3 else ""
        return f"what the {word_of(call.args[0]).replace('_', ' ')} table gives for {args[-1]}{row}"
    if name in _CALLS:
        return _CALLS[name].format(*args)
    return f"{args[0]}’s {glossary.tracks[name].name} towards {args[1]}"


def _over_set(glossary: Glossary, call: Call) -> str:
    key, formula, condition = over_set(call)
    if key in glossary.actions:
        members = f"“{glossary.actions[key]}” orders in this phase"
    else:
        members = "players" if key == "roles" else key.replace("_", " ") + "s" * (not key.endswith("s"))
    members += f" where {_words(glossary, condition).replace('each one’s', 'its')}" if condition else ""
    if formula is None:
        return f"the number of {members}"
    return f"the {'total' if call.name == 'sum' else call.name} of {_part(glossary, formula)}, over all {members}"
