"""The one way to change a game's position: the rules work on a draft, which is then written in the open entry."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from engine.clock.services import finish
from engine.core.acts import Act
from engine.core.audience import CONTROL
from engine.matters.services import LOOSE_END, open_matter
from engine.models.rows import ROWS_PER_ENTRY
from engine.news import services as news
from engine.rules.dice import Roller
from engine.wording import listed, signed
from games.workbook.formulas.world import Copy, Order, Owner
from games.workbook.models import GivenOrder, ItemCopy, Throws
from games.workbook.rules.running import Run
from games.workbook.rules.sight import among, who_sees_copy, who_sees_track
from games.workbook.rules.store import ChangeCause, Revealable
from games.workbook.scenario.rulebook import Seats
from games.workbook.store.draft import DraftPosition
from games.workbook.store.seats import name_of, stored_audience, unsigned
from games.workbook.store.standing import NOBODY, Status, order_of, owner_key
from games.workbook.store.writing import Writer

RULING = "ruling"
# In the input of a simulated game's entries.
ROWS_RUN = "rows_run"


@contextmanager
def playing(act: Act) -> Iterator["Play"]:
    """Nothing is written unless the block ends well."""
    play = Play(act)
    yield play
    play.save()


class Play(DraftPosition):
    """Both a `Position` and its `Changes`. Make your own changes inside `with play.run.edit()`."""

    def __init__(self, act: Act) -> None:
        super().__init__(act.state)
        self._act = unsigned(act)
        self._writer = Writer(self._act)
        self._rows: list[GivenOrder] = []
        self._throws: dict[str, int] = {}
        self._made: Counter[tuple[str, str]] = Counter()
        self._verdicts: dict[str, str] = {}

    @cached_property
    def run(self) -> Run:
        """Crossings are found from how things stand when this is first used."""
        return Run(self.book, self, self)

    def follow(self, row: GivenOrder) -> Order:
        """The order for the rules. Whatever comes of it is saved in its row."""
        self._rows.append(row)
        return order_of(self.book, row, len(self._rows) - 1)

    def note(self, order: Order, **columns: Any) -> None:
        self._later(self._writer.order, self._rows[order.id], **columns)

    def save(self) -> None:
        for write in self._pending:
            write()
        self._writer.close()
        if self._throws:
            Throws.objects.create(turn=self.turn, counts=self._throws)
        if self.state.game.simulated and self.run.rows_run:
            self._act.given[ROWS_RUN] = sorted(self.run.rows_run.union(self._act.given.get(ROWS_RUN, ())))
        if "end" in self._verdicts and not self.state.calendar.verdict:
            finish(self._act, self._verdicts["end"] or "The game has come to its end.")

    def dice(self, purpose: str, subject: str) -> Roller:
        key = f"{purpose}: {subject}"
        self._throws[key] = times = self._throws.get(key, self._thrown.get(key, 0)) + 1
        return self._act.dice(purpose, f"{subject} {times}".strip())

    def lot(self, keys: Sequence[str], purpose: str) -> list[str]:
        order = self._act.shuffled(keys, purpose, str)
        names = [name_of(self.book, key.partition("/")[0]) for key in order]
        action = self.book.action[purpose.partition(" ")[0]].name
        self._later(self._act.record, f"{action} is carried out by lot, in this order: {listed(names)}.", CONTROL)
        return order

    def set_track(self, track: str, owner: Owner, old: int, new: int, cause: ChangeCause) -> None:
        self._set(self._values, (track, owner), new)
        self._later(self._writer.line, track, owner_key(owner), new - old, cause)
        words = f"{self.book.glossary.label(track, owner)} {signed(new - old)}"
        self._said(words, who_sees_track(self.book, self, track, owner), cause, owner_key(owner))

    def set_holder(self, place: str, holder: str, cause: ChangeCause) -> None:
        self._set(self._holders, place, holder)
        self._later(self._writer.holding, place, holder)
        self._said(f"{self._named(place)} passes to {name_of(self.book, holder)}", self.book.everybody, cause, holder)

    def new_copy(self, item: str, holder: str) -> Copy:
        """Its id comes from what this holder has had, and so tells nothing of anybody else's copies."""
        taken, own = self.state.index(ItemCopy, "key"), self._own_copies(item)
        had = sum(row.item == item for row in self.state.grouped(ItemCopy, "made_for", holder))
        copy_id = ""
        while not copy_id or copy_id in taken or copy_id in own:
            self._made[item, holder] += 1
            chance = f"{self.state.game.seed} {item} {holder} {had + self._made[item, holder]}"
            copy_id = f"{item}-{hashlib.blake2s(chance.encode(), digest_size=4).hexdigest()}"
        self._set(own, copy_id, copy := Copy(copy_id, item))
        self._later(self._writer.new_copy, copy, holder)
        glossary, owner = self.book.glossary, (copy.thing,)
        for track in self.book.tracks:
            if not track.formula and glossary.owns(owner, track) and (start := glossary.start(track, owner)):
                self._set(self._values, (track.key, owner), start)
                self._later(
                    self._writer.line, track.key, copy.id, start, ChangeCause("At the start", self.book.everybody)
                )
        return copy

    def put_copy(self, copy: Copy, cause: ChangeCause) -> None:
        old = self.copy(copy.id) or copy
        self._set(self._own_copies(copy.key), copy.id, copy)
        self._later(self._writer.copy, copy.id, holder=copy.holder, at=copy.at)
        name, now = self._named(copy.key), who_sees_copy(self.book, self, copy)
        if copy.holder != old.holder and copy.holder:
            self._said(f"{name} goes to {name_of(self.book, copy.holder)}", now, cause, copy.holder)
        elif copy.holder != old.holder:
            self._lost(old, cause)
        if copy.at != old.at:
            where = f"moves to {self._named(copy.at)}" if copy.at else "leaves the map"
            whose = f" ({name_of(self.book, copy.holder)})" if copy.holder else ""
            self._said(f"{name}{whose} {where}", now, cause, copy.holder)

    def drop_copy(self, copy: Copy, cause: ChangeCause) -> None:
        self._lost(copy, cause)
        self._set(self._copies, copy.key, {k: c for k, c in self._own_copies(copy.key).items() if k != copy.id})
        self._later(self._writer.copy, copy.id, holder="", at="", gone=True)

    def hand_over(self, copy: Copy, holder: str, cause: ChangeCause) -> None:
        """What was revealed of a copy holds only until it changes hands."""
        if self.revealed(Revealable(copy=copy.id)):
            self.set_revealed(Revealable(copy=copy.id), NOBODY)
        self.put_copy(replace(copy, holder=holder), cause)

    def set_revealed(self, secret: Revealable, seats: Seats) -> None:
        self._later(self._writer.reveal, secret, seats - self.revealed(secret), afresh=not seats)
        self._set(self._shown, secret, seats)

    def note_paid(self, order: Order) -> None:
        self._set(self._paid, order.action, (*self.orders(order.action), order))
        rank = self._act.number * ROWS_PER_ENTRY + len(self._paid[order.action])
        self.note(order, status=Status.FAILED, paid_in=self.moment, paid_as=rank)

    def note_done(self, order: Order, success: bool, working: Sequence[tuple[str, str]], may_check: Seats) -> None:
        shown = {"working": list(working), "working_audience": stored_audience(self.state, may_check)}
        self.note(order, status=Status.DONE if success else Status.FAILED, **shown)
        self._later(self._writer.done, self._rows[order.id], success)

    def note_skipped(self, order: Order, reason: str, privy: Seats) -> None:
        if any(each is order for each in self.orders(order.action)):
            self._set(self._paid, order.action, tuple(each for each in self.orders(order.action) if each is not order))
            self.note(order, paid_in="", paid_as=0)
        self.note(order, status=Status.SKIPPED, outcome=reason)
        self.tell(privy, f"An order was skipped: {self._rows[order.id].summary}. {reason}")

    def tell(self, seats: Seats, text: str, *, alarm: bool = False) -> None:
        self._later(self._writer.notice, seats, text, alarm=alarm)

    def news(self, headline: str, text: str) -> None:
        journal = f"{headline.rstrip('.')}. {text}".strip()
        self._later(news.bulletin, self._act, headline, text, weight=news.NOTABLE, journal=journal)

    def ask(self, text: str, team: str) -> None:
        """The matter is not the team's, or it would be shown the case."""
        about = f"{name_of(self.book, team)}: " if team else ""
        self._matter(RULING, about + text)

    def end(self, text: str) -> None:
        if "end" not in self._verdicts:
            self._set(self._verdicts, "end", text)

    def loose_end(self, cell: str, text: str) -> None:
        self._matter(LOOSE_END, text, cell=cell)

    @cached_property
    def _thrown(self) -> dict[str, int]:
        rows = self.state.where(Throws, turn=self.turn)
        return {key: times for row in rows for key, times in row.counts.items()}

    def _named(self, key: str) -> str:
        return self.book.glossary.name(self.book.glossary.things[key])

    def _lost(self, copy: Copy, cause: ChangeCause) -> None:
        words = f"{name_of(self.book, copy.holder)} gives up {self._named(copy.key)}"
        self._said(words, who_sees_copy(self.book, self, copy), cause, copy.holder)

    def _matter(self, kind: str, text: str, **details: Any) -> None:
        self._later(open_matter, self._act, kind, text, **details)
        self._later(self._act.record, text, CONTROL)

    def _said(self, words: str, seen_by: Seats, cause: ChangeCause, about: str) -> None:
        """The journal gives a change with its cause, so only to those who may know both."""
        readers = among(seen_by, cause.privy)
        if not cause.is_recorded:
            self._later(self._writer.say, cause.text, readers, words, about)

    def _later(self, write: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        self._pending.append(partial(write, *args, **kwargs))
