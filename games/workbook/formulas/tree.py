"""A formula as a tree, and its faults. Each node knows where in the text it stands."""

from dataclasses import dataclass

from engine.rules.dice import RuleError
from games.workbook.formulas.world import Value

Span = tuple[int, int]
AROUND = 30


class FormulaError(RuleError):
    """A formula that cannot be read or worked out. As text it quotes the formula, with the place between « and »."""

    def __init__(self, reason: str, text: str = "", span: Span = (0, 0)) -> None:
        self.reason, self.text, self.span = reason, text, span
        super().__init__(f"{reason} Here: {marked(text, span)}" if text else reason)


def marked(text: str, span: Span) -> str:
    before, part, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    before = before if len(before) <= AROUND else f"…{before[-AROUND:]}"
    part = part if len(part) <= 2 * AROUND else f"{part[:AROUND]}…{part[-AROUND:]}"
    after = after if len(after) <= AROUND else f"{after[:AROUND]}…"
    return " ".join(f"{before}«{part}»{after}".split())


@dataclass(frozen=True, slots=True)
class Literal:
    span: Span
    value: Value
    has_dice: bool = False


@dataclass(frozen=True, slots=True)
class Path:
    """`river`, `team.grain` or `place.holder.grain`, in small letters."""

    span: Span
    names: tuple[str, ...]
    spans: tuple[Span, ...]
    has_dice: bool = False

    @property
    def word(self) -> str:
        return ".".join(self.names)

    @property
    def parent(self) -> "Path":
        return Path((self.span[0], self.spans[-2][1]), self.names[:-1], self.spans[:-1])


@dataclass(frozen=True, slots=True)
class Signed:
    span: Span
    sign: int
    operand: "Node"
    has_dice: bool


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, worked from the left. A long sum is thus wide, and never deep."""

    span: Span
    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    has_dice: bool


@dataclass(frozen=True, slots=True)
class Call:
    """A function or a pair's track, in small letters."""

    span: Span
    name: str
    args: tuple["Node", ...]
    has_dice: bool

    @property
    def name_span(self) -> Span:
        return self.span[0], self.span[0] + len(self.name)


Node = Literal | Path | Signed | Chain | Call

OVER_SETS = ("count", "sum", "highest", "lowest")
DICE = ("d", "hits")


def word_of(node: Node) -> str:
    return node.word if isinstance(node, Path) else ""


def over_set(call: Call) -> tuple[str, Node | None, Node | None]:
    """The set, the formula and the condition of COUNT, SUM, HIGHEST or LOWEST."""
    rest: list[Node | None] = [None] * (call.name == "count") + [*call.args[1:], None, None]
    return word_of(call.args[0]), rest[0], rest[1]


def held_by(condition: Node | None) -> Path | None:
    """Whose members alone a condition admits, if it is `each.holder = SOMEBODY` or an AND with that in it.

    Such a condition looks into one hand only, so its holder learns nothing from it about anybody else's.
    """
    match condition:
        case Call(name="and"):
            return next(filter(None, map(held_by, condition.args)), None)
        case Chain(first=Path() as left, rest=(("=", Path() as right),)):
            for one, other in ((left, right), (right, left)):
                if one.word == "each.holder" and other.names[0] != "each":
                    return other
    return None
