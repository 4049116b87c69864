"""Which parts of a workbook one seat may read about. It rests on the workbook alone, so it betrays nothing of play."""

from collections.abc import Iterable, Iterator

from games.workbook.formulas.glossary import PAIRS, Audience, Track
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.tree import Call, Chain, Node, Path, Signed, word_of
from games.workbook.formulas.world import Sort
from games.workbook.rules.actions import may_do
from games.workbook.scenario.records import (
    CONTROL,
    HALL,
    OWNER,
    Block,
    Do,
    Item,
    RuleStep,
    Trigger,
    Vote,
    WorkbookAction,
)
from games.workbook.scenario.rulebook import Rulebook

MESSAGES = (Do.TELL, Do.ALARM, Do.NEWS, Do.ASK, Do.END)


def nodes_in(*formulas: Formula | None) -> Iterator[Node]:
    waiting = [formula.tree for formula in formulas if formula and formula.text]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Call):
            waiting += node.args
        elif isinstance(node, Chain):
            waiting += [node.first, *(operand for _, operand in node.rest)]
        elif isinstance(node, Signed):
            waiting.append(node.operand)


def names_in(*formulas: Formula | None) -> set[str]:
    nodes = list(nodes_in(*formulas))
    paths = (name for node in nodes if isinstance(node, Path) for name in node.names)
    return {*paths, *(node.name for node in nodes if isinstance(node, Call))}


class SeatKnowledge:
    """A seat reads of its own actions, and of any rule that names only what it may see."""

    def __init__(self, book: Rulebook, seat: str) -> None:
        self.book, self.seat, self.is_control = book, seat, seat == CONTROL
        self.actions = [each for each in book.actions if self.is_control or may_do(book, each, seat)]
        self.tracks = [each for each in book.tracks if self._sees(each)]
        self.items = [each for each in book.items if self.is_in(each.seen_by) or self._starts_with(each)]
        self.votes = [each for each in book.votes if self._hears_of(each)]
        sets = book.glossary.sets
        met = {thing.key for action in self.actions for name in _named_by(action) for thing in sets.get(name, ())}
        unknown = book.item.keys() - {each.key for each in self.items} - met
        self._hidden = {
            *(book.track.keys() - {each.key for each in self.tracks}),
            *(book.action.keys() - {each.key for each in self.actions}),
            *(book.vote.keys() - {each.key for each in self.votes}),
            *(group for group in book.glossary.groups if not self.is_in((group,))),
            *unknown,
            *({item.kind for item in book.items} - {item.kind for item in book.items if item.key not in unknown}),
        } - {""}

    def is_in(self, audience: Audience) -> bool:
        return self.seat in self.book.seats_in(audience)

    def nameable(self, audience: Audience) -> Audience:
        return tuple(part for part in audience if part not in self._hidden)

    def knows(self, *formulas: Formula | None, but: Iterable[str] = ()) -> bool:
        paths = (node for node in nodes_in(*formulas) if isinstance(node, Path))
        return self._hidden.union(but).isdisjoint(names_in(*formulas)) and not any(map(self._is_anothers, paths))

    def steps_of(self, block: Block) -> list[RuleStep]:
        """Messages are left to be a surprise, as are a moment in mid-phase and a row that is for one turn alone."""
        if self.is_control:
            return list(block.steps)
        when, is_of_the_clock = block.when, block.when.event in (Trigger.START, Trigger.END, Trigger.INTO)
        if when.event is Trigger.INTO or block.for_each in self._hidden:
            return []
        if not is_of_the_clock and when.key in self._hidden:
            return []
        known, secret_lets = [], set[str]()
        for step in block.steps:
            is_known = (
                self.knows(step.guard, step.what, step.value, *map(Formula, _paths(step.to)), but=secret_lets)
                and self._hidden.union(secret_lets).isdisjoint(step.to)
                and not _is_for_one_turn(step)
                and (step.do not in MESSAGES or when.event is Trigger.ACTION)
            )
            if is_known:
                known.append(step)
            elif step.do is Do.LET:
                secret_lets.add(step.name)
        return _without_idle_lets(known)

    def _sees(self, track: Track) -> bool:
        glossary = self.book.glossary
        if track.of in glossary.groups and not self.is_in((track.of,)):
            return False
        if self.is_in(track.seen_by):
            return True
        owners = glossary.sets.get("teams" if track.of == PAIRS else track.of, ())
        if OWNER not in track.seen_by or not owners or self.seat == HALL:
            return False
        if owners[0].sort is Sort.ITEM:
            return any(
                self.is_in((item := self.book.item[each.key]).seen_by) or self._starts_with(item) for each in owners
            )
        return owners[0].sort is Sort.PLACE or any(self.seat in self.book.seats_of(each.key) for each in owners)

    def _starts_with(self, item: Item) -> bool:
        return OWNER in item.seen_by and any(self.seat in self.book.seats_of(lot.holder) for lot in item.lots)

    def _hears_of(self, vote: Vote) -> bool:
        return self.is_in((*vote.voters, *vote.chair, *vote.veto)) or self.book.glossary.groups.isdisjoint(vote.voters)

    def _is_anothers(self, path: Path) -> bool:
        """As `upton.grain` is, to anybody but Upton."""
        owner, track = self.book.glossary.things.get(path.names[0]), self.book.track.get(path.names[-1])
        if not (owner and track) or self.is_in(track.seen_by):
            return False
        return self.seat not in self.book.seats_of(owner.key)


def _named_by(action: WorkbookAction) -> set[str]:
    """What a seat is shown on the action's own form."""
    formulas = [action.needs, *(ask.where for ask in action.asks), *(cost.amount for cost in action.cost)]
    return names_in(*formulas) | ({ask.among for ask in action.asks} - {"items"})


def _paths(audience: Audience) -> list[str]:
    return [part for part in audience if "." in part]


def _is_for_one_turn(step: RuleStep) -> bool:
    return any(
        isinstance(node, Chain) and node.rest[0][0] == "=" and "turn" in map(word_of, (node.first, node.rest[0][1]))
        for node in nodes_in(step.guard)
    )


def _without_idle_lets(steps: list[RuleStep]) -> list[RuleStep]:
    """A name that only hidden rows use would hint at them."""
    kept: list[RuleStep] = []
    used: set[str] = set()
    for step in reversed(steps):
        if step.do is not Do.LET or step.name in used:
            kept.append(step)
            used |= names_in(step.guard, step.what, step.value) | {part.partition(".")[0] for part in step.to}
    return kept[::-1]
