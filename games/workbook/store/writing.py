"""Writes a draft's changes in the open entry: each row once, new ones together, and a sentence for each cause."""

from collections import defaultdict
from typing import Any

from engine.alarms.services import sound
from engine.core.acts import Act
from engine.core.audience import Audience
from engine.models import GameRow, TrackLine
from games.workbook.formulas.world import Copy
from games.workbook.models import GivenOrder, Holding, ItemCopy, Notice, Reveal
from games.workbook.rules.store import ChangeCause, Revealable
from games.workbook.scenario.rulebook import Seats
from games.workbook.store.seats import audience_of, book_of, name_of, stored_audience, team_key_of
from games.workbook.store.standing import secret_key


class Writer:
    def __init__(self, act: Act) -> None:
        self._act, self._state, self._turn = act, act.state, act.state.turn
        self._lines: list[TrackLine] = []
        self._notices: list[Notice] = []
        self._copies: dict[str, ItemCopy] = {}
        self._changes: dict[GameRow, dict[str, Any]] = defaultdict(dict)
        self._sentences: dict[tuple[str, Seats], tuple[list[str], set[str]]] = {}

    def line(self, track: str, owner: str, amount: int, cause: ChangeCause) -> None:
        self._lines.append(
            TrackLine(
                track=track,
                owner=owner,
                turn=self._turn,
                amount=amount,
                reason=cause.text,
                kind=cause.cell,
                follows=cause.follows,
                audience=stored_audience(self._state, cause.privy),
                working=list(map(list, cause.working)),
                working_audience=stored_audience(self._state, cause.may_check) if cause.working else "",
            )
        )

    def holding(self, place: str, holder: str) -> None:
        self._changes[self._state.index(Holding, "place")[place]]["holder"] = holder

    def new_copy(self, copy: Copy, holder: str) -> None:
        self._copies[copy.id] = ItemCopy(key=copy.id, item=copy.key, made_for=holder)

    def copy(self, key: str, **columns: Any) -> None:
        self._changes[self._copies.get(key) or self._state.index(ItemCopy, "key")[key]] |= columns

    def order(self, row: GivenOrder, **columns: Any) -> None:
        self._changes[row] |= columns

    def done(self, row: GivenOrder, success: bool) -> None:
        book = book_of(self._state)
        verdict = ("It succeeds." if success else "It fails.") if book.action[row.action].succeeds else ""
        text = f"{name_of(book, row.seat)}: {row.summary.rstrip('.')}. {verdict}".strip()
        self._act.record(text, Audience.from_stored(row.audience), about=[row.team_key])

    def reveal(self, secret: Revealable, seats: Seats, *, afresh: bool) -> None:
        copy, track, owner = secret_key(secret)
        for row in self._state.grouped(Reveal, "copy", copy) if afresh else ():
            if (row.track, row.owner) == (track, owner):
                row.delete()
        if seats:
            Reveal.objects.create(copy=copy, track=track, owner=owner, seats=sorted(seats))

    def notice(self, seats: Seats, text: str, *, alarm: bool) -> None:
        audience = audience_of(self._state, seats)
        self._notices.append(Notice(turn=self._turn, text=text, audience=audience.stored, is_alarm=alarm))
        if alarm:
            sound(self._act, text, audience)
        else:
            self._act.record(text, audience)

    def say(self, cause: str, readers: Seats, words: str, owner: str) -> None:
        said, about = self._sentences.setdefault((cause, readers), ([], set()))
        said.append(words)
        about.add(team_key_of(owner))

    def close(self) -> None:
        for row, columns in self._changes.items():
            row.change(**columns)
        if self._lines:
            TrackLine.objects.bulk_create(self._lines)
        if self._notices:
            Notice.objects.bulk_create(self._notices)
        for (cause, readers), (said, about) in self._sentences.items():
            text = f"{cause.rstrip('.')}: {'; '.join(said)}."
            self._act.record(text, audience_of(self._state, readers), about=about & self._state.teams.keys())
