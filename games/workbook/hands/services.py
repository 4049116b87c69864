"""Only the hands that gain or lose are told Control's reason. Whoever else can see an item sees it move."""

from collections.abc import Sequence
from dataclasses import replace

from engine.refusals import Invalid, Refusal
from engine.rules.dice import Die
from engine.wording import counted, listed
from games.workbook.formulas.world import Copy
from games.workbook.rules.sight import ONLY_CONTROL
from games.workbook.rules.steps import MOST_OF_AN_ITEM
from games.workbook.rules.store import ChangeCause, Revealable
from games.workbook.scenario.records import Item
from games.workbook.scenario.rulebook import Seats
from games.workbook.store.play import Play
from games.workbook.store.seats import name_of


def picked(play: Play, names: Sequence[str], count: int, holder: str = "") -> list[Copy]:
    """`count` of each. A copy's id stands for those that lie with it too, and an item's key for its spare copies."""
    found: dict[str, Copy] = {}
    for name in dict.fromkeys(names):
        first = play.copy(name)
        if (item := play.book.item.get(first.key if first else name.lower())) is None:
            raise Invalid.field("items", "One of those items is no longer in the game.")
        where = (first.holder, first.at) if first else ("", "")
        alike = [each for each in play.copies(item.key) if (each.holder, each.at) == where and each.id not in found]
        copies = sorted(alike, key=lambda each: each != first)[:count]
        if item.endless and holder and not first:
            copies += [_fresh(play, item, holder) for _ in range(count - len(copies))]
        if len(copies) < count:
            whose = f"with {name_of(play.book, where[0])}" if where[0] else "to spare"
            raise Refusal(f"{item.name}: there {'is' if len(copies) == 1 else 'are'} {len(copies) or 'none'} {whose}.")
        found |= {copy.id: copy for copy in copies}
    return list(found.values())


def give(play: Play, copies: Sequence[Copy], holder: str, reason: str) -> None:
    for copy in copies:
        if copy.holder == holder:
            raise Refusal(f"{play.book.item[copy.key].name} is already with {name_of(play.book, holder)}.")
        if copy.holder:
            # The loser is told as well, and neither learns of the other.
            play.hand_over(copy, "", _cause(play, copy.holder, reason))
        play.hand_over(replace(copy, holder=""), holder, _cause(play, holder, reason))


def take(play: Play, copies: Sequence[Copy], reason: str) -> None:
    """They go back to their decks, or to the spares."""
    for copy in copies:
        item, cause = play.book.item[copy.key], _cause(play, copy.holder, reason)
        if not (copy.holder or copy.at):
            raise Refusal(f"Nobody holds {item.name}.")
        if item.endless:
            play.drop_copy(copy, cause)
        else:
            play.hand_over(replace(copy, at=""), "", cause)


def deal(play: Play, deck: str, holders: Sequence[str], count: int, reason: str) -> None:
    """Nobody is dealt short: if the deck will not go round, nothing is dealt."""
    items = play.book.decks[deck]
    cards: list[Copy | Item] = [item for item in items if item.endless]
    is_endless, wanted = bool(cards), count * len(holders)
    cards += [c for item in items if not item.endless for c in play.copies(item.key) if not (c.holder or c.at)]
    if wanted > len(cards) and not is_endless:
        raise Refusal(f"That needs {counted(wanted, 'card')}, and the deck has {len(cards) or 'none'} left.")
    for holder in holders:
        roll = play.dice(f"deal {deck}", holder)
        for _ in range(count):
            card = cards[at := roll(Die(f"d{len(cards)}", range(1, len(cards) + 1))) - 1]
            if isinstance(card, Copy):
                del cards[at]
            copy = card if isinstance(card, Copy) else _fresh(play, card, holder)
            play.hand_over(copy, holder, _cause(play, holder, reason))


def reveal(play: Play, copies: Sequence[Copy], seats: Seats, reason: str) -> None:
    for secret in (Revealable(copy=copy.id) for copy in copies):
        play.set_revealed(secret, play.revealed(secret) | seats)
    book = play.book
    shown = listed(f"{book.item[copy.key].name}, held by {name_of(book, copy.holder)}" for copy in copies)
    play.tell(seats, f"Revealed: {shown}. {reason}".strip())


def _cause(play: Play, holder: str, reason: str) -> ChangeCause:
    return ChangeCause(f"Control: {reason}" if reason else "Control", ONLY_CONTROL | play.book.seats_of(holder))


def _fresh(play: Play, item: Item, holder: str) -> Copy:
    if len(play.copies(item.key)) >= MOST_OF_AN_ITEM:
        raise Refusal(f"There would be more copies of {item.name} than the limit of {MOST_OF_AN_ITEM:,}.")
    return play.new_copy(item.key, holder)
