"""From text to a tree: formulas, and texts with {formulas} in them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from games.workbook.formulas.limits import DEEPEST_BRACKETS, LONGEST_FORMULA, MOST_DIGITS
from games.workbook.formulas.tree import DICE, Call, Chain, FormulaError, Literal, Node, Path, Signed, Span

GRAMMAR = r"""
?start: comparison
?comparison: joining | joining (COMPARE joining)+ -> chain
?joining: sum | sum (JOIN sum)+ -> chain
?sum: product | product (SIGN product)+ -> chain
?product: unary | unary (TIMES unary)+ -> chain
?unary: atom | SIGN+ atom -> signed
?atom: NUMBER -> number
     | TEXT -> text
     | NAME ("." NAME)* -> path
     | NAME "(" (comparison ("," comparison)*)? CLOSE -> call
     | "(" comparison ")"

COMPARE: /<>|<=|>=|[=<>≠≤≥]/
JOIN: "&"
SIGN: /[-+]/
TIMES: /[*\/]/
CLOSE: ")"
NAME.2: /[0-9]*[A-Za-z_][A-Za-z0-9_]*/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+(?![A-Za-z_0-9])/
TEXT: /"([^"]|"")*"/
%ignore /\s+/
"""
# What autocorrection makes of the signs. One letter for one, so that places in the text stay true.
_AS_TYPED = str.maketrans("“”„−–×÷", '"""--*/')
_SPELT_OUT = {"≠": "<>", "≤": "<=", "≥": ">="}
_QUOTED = re.compile(r'"[^"]*"')
# Before Python 3.11.5, `(...)*+` goes on from where its last, failed attempt stopped.
_BRACES = re.compile(r'\{\{|\}\}|\{((?>(?:"[^"]*"|[^{}"])*))\}|[{}]')
_HINTS = {
    ";": "Put commas between a function's parts.",
    "^": "There are no powers: multiply it out.",
    "%": "Write a share as a decimal, as in 0.25.",
    "!": "Write <> for 'is not', or NOT().",
    "'": "Put text between double quotation marks.",
    '"': "This quotation mark is never closed.",
    "{": "Braces belong in texts. This cell is a formula already.",
}


@dataclass(frozen=True)
class Formula:
    """It is parsed when first needed, so a stored rulebook is quick to open."""

    text: str

    @cached_property
    def tree(self) -> Node:
        return parse(self.text)


@dataclass(frozen=True)
class FormulaText:
    """Words with {formulas} among them. {{ and }} are the braces themselves."""

    text: str

    @cached_property
    def parts(self) -> tuple[str | Formula, ...]:
        parts: list[str | Formula] = []
        end = 0
        for found in _BRACES.finditer(self.text):
            if len(found[0]) == 1:
                reason = f"This brace has no partner. For a brace itself, write {found[0] * 2}."
                raise FormulaError(reason, self.text, found.span())
            parts += [self.text[end : found.start()], found[0][0] if found[1] is None else Formula(found[1])]
            end = found.end()
        return (*parts, self.text[end:])


def parse(text: str) -> Node:
    if len(text) > LONGEST_FORMULA:
        raise FormulaError(f"This formula is longer than the limit of {LONGEST_FORMULA:,} characters.")
    plain = re.sub(r"^(\s*)=", r"\1 ", text.translate(_AS_TYPED))
    if not plain.strip():
        raise FormulaError("The formula is empty.")
    bare = _QUOTED.sub(lambda quoted: " " * len(quoted[0]), plain)
    depths = list(accumulate((letter == "(") - (letter == ")") for letter in bare))
    if max(depths) > DEEPEST_BRACKETS:
        at = depths.index(DEEPEST_BRACKETS + 1)
        raise FormulaError(f"Brackets are nested deeper than the limit of {DEEPEST_BRACKETS}.", text, (at, at + 1))
    try:
        tree: Any = _parser().parse(plain)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        hint = _HINTS.get(plain[at], f"{plain[at]!r} has no meaning in a formula.")
        raise FormulaError(hint, text, (at, at + 1)) from None
    except UnexpectedToken as error:
        raise _unexpected(error.token, text, depths) from None
    except FormulaError as error:
        raise FormulaError(error.reason, text, error.span) from None
    node: Node = tree
    return node


def _unexpected(token: Token, text: str, depths: list[int]) -> FormulaError:
    if token.type == "$END":
        reason = "A closing bracket is missing." if depths[-1] > 0 else "The formula stops too soon."
        return FormulaError(reason, text, (len(text), len(text)))
    span = _span(token)
    if token.lower() in ("and", "or"):
        reason = f"Write it as a spreadsheet does: {token.upper()}(one condition, another)."
    elif depths[span[0]] < 0:
        reason = "This bracket closes nothing."
    elif token == "," and not depths[span[0]]:
        reason = "A comma belongs between a function's parts. Write decimals with a point, and thousands with nothing."
    elif token.type in ("NAME", "NUMBER", "TEXT") or token == "(":
        reason = "A sign or a comma is missing before this."
    else:
        reason = f"{token} cannot come here."
    return FormulaError(reason, text, span)


def _span(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


class _Builder(Transformer[Token, Node]):
    def number(self, parts: list[Token]) -> Node:
        if len(parts[0]) > MOST_DIGITS:
            raise FormulaError(f"This number has more than the limit of {MOST_DIGITS} digits.", span=_span(parts[0]))
        return Literal(_span(parts[0]), Fraction(parts[0]) if "." in parts[0] else int(parts[0]))

    def text(self, parts: list[Token]) -> Node:
        return Literal(_span(parts[0]), parts[0][1:-1].replace('""', '"'))

    def path(self, parts: list[Token]) -> Node:
        spans = tuple(map(_span, parts))
        return Path((spans[0][0], spans[-1][1]), tuple(name.lower() for name in parts), spans)

    def signed(self, parts: list[Any]) -> Node:
        *signs, operand = parts
        return Signed((signs[0].start_pos, operand.span[1]), (-1) ** signs.count("-"), operand, operand.has_dice)

    def chain(self, parts: list[Any]) -> Node:
        signs = [_SPELT_OUT.get(sign, str(sign)) for sign in parts[1::2]]
        rest = tuple(zip(signs, parts[2::2], strict=True))
        return Chain((parts[0].span[0], parts[-1].span[1]), parts[0], rest, any(p.has_dice for p in parts[::2]))

    def call(self, parts: list[Any]) -> Node:
        name, *args, close = parts
        has_dice = name.lower() in DICE or any(arg.has_dice for arg in args)
        return Call((name.start_pos, close.end_pos), name.lower(), tuple(args), has_dice)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())
