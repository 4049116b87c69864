"""Rules that Control may waive. `forbid` refuses as usual, unless Control is acting for the team.

Then every broken rule is gathered and put to Control in one refusal, and with a reason the action goes through.
A waiver knows a rule by its code. Saved orders store those codes, so a message may change and a code may not.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from engine.refusals import Refusal


class NeedsWaiver(Refusal):
    """Send the action again with `waiver`, a reason, to allow it."""

    def __init__(self, waiver: "WaiverInForce") -> None:
        super().__init__(waiver.in_words)
        self.code, self.rule, self.broken = waiver.broken[0].code, waiver.broken[0].rule, waiver.broken

    def to_json(self) -> dict[str, object]:
        return {"error": {"code": self.code, "message": self.message, "fields": {}, "waivable": True}}


@dataclass
class WaiverInForce:
    """With `only`, it covers just the rules with those codes, and leaves the rest to any `outer` waiver.

    The code "route.none" covers that rule whatever it is about, and "route.none:x" only where it is about x.
    """

    reason: str
    only: Collection[str] | None = None
    outer: "WaiverInForce | None" = None
    broken: list[Refusal] = field(default_factory=list)
    # Of the rules broken.
    codes: set[str] = field(default_factory=set)

    @property
    def in_words(self) -> str:
        """The rules broken, each said once."""
        return " ".join(dict.fromkeys(each.message for each in self.broken))

    def covers(self, rule: str, code: str) -> bool:
        return self.only is None or rule in self.only or code in self.only


_current: ContextVar[WaiverInForce | None] = ContextVar("waiver", default=None)


def forbid(rule: str, message: str, *, about: str = "", kind: type[Refusal] = Refusal) -> None:
    """The caller must be able to carry on if this returns. Never call it inside a `derived` selector.

    Where one order can break the rule in several ways, as with each of its units, `about` is the key of this one.
    """
    refusal, code, waiver = kind(message), f"{rule}:{about}" if about else rule, _current.get()
    refusal.rule = rule
    while waiver and not waiver.covers(rule, code):
        waiver = waiver.outer
    if waiver is None:
        raise refusal
    waiver.broken.append(refusal)
    waiver.codes.add(code)


def current_waiver() -> WaiverInForce | None:
    return _current.get()


@contextmanager
def waiving(reason: str, only: Collection[str] | None = None, *, as_well: bool = False) -> Iterator[WaiverInForce]:
    """An order that was allowed passes its own codes as `only`, so a rule that it breaks later still stops it.

    It takes the place of any waiver that is in force, unless it is given `as_well`.
    """
    token = _current.set(waiver := WaiverInForce(reason, only, _current.get() if as_well else None))
    try:
        yield waiver
    finally:
        _current.reset(token)
    if waiver.broken and not reason:
        raise NeedsWaiver(waiver)
