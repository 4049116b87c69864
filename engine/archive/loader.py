"""Loads an archive in short transactions to a hidden game, which appears only once it has been checked whole."""

import gc
import logging
import re
import traceback
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, BinaryIO

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import DataError, IntegrityError, connection, models
from django.utils import timezone

from engine.archive import layout, weighing
from engine.archive.attachments import data_of
from engine.archive.layout import Row
from engine.archive.parsing import Damage
from engine.archive.reader import UPGRADE, Archive, newer
from engine.archive.tally import RowTally
from engine.core.audience import Viewer
from engine.core.calendar import clock_face
from engine.core.registry import game_type_of, game_types
from engine.models import (
    Attachment,
    Backup,
    Device,
    Entry,
    Game,
    GameRow,
    Hall,
    Receipt,
    Record,
    Role,
    Seat,
    Timer,
    TrackLine,
)
from engine.models.loading import Insertion, erase
from engine.models.rows import foreign_keys, game_tables
from engine.refusals import Invalid, Refusal, Unavailable
from engine.seats.services import add_token, issue_card
from engine.setup.services import free_slug
from engine.store import database_health
from engine.store.state import State
from engine.store.transactions import adding_a_game, write_transaction

DIGESTS = re.compile(r"[0-9a-f]{64}( [0-9a-f]{64})*")
AT_A_TIME = 900
BYTES_AT_A_TIME = 3 * 1024**2
# An import that has run for this long was cut off by a crash.
ABANDONED_AFTER = timedelta(hours=1)
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError)
SENSELESS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    ValidationError,
    IntegrityError,
    DataError,
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Loaded:
    """A copy has new cards, because the game that it came from is here already."""

    game: Game
    is_copy: bool


def load_archive(stream: BinaryIO, name: str, *, is_trusted: bool = False) -> Loaded:
    """The game arrives paused. `name` is the file's, for the refusals. A trusted one may be of any size."""
    for abandoned in Game.whole_or_not.filter(loading_since__lt=timezone.now() - ABANDONED_AFTER):
        erase_game(abandoned.id)
    game_id = uuid.uuid4()
    try:
        with _uncollected(), _room_for_indexes():
            return _load(Archive(stream, name, is_trusted=is_trusted), game_id)
    except BaseException as error:
        if database_health.ran_out_of_memory(error):
            # What was read must be let go of before anything more can be done.
            traceback.clear_frames(error.__traceback__)
            erase_game(game_id)
            raise Unavailable(f"“{name}” was not loaded, and may well be sound. {database_health.NO_MEMORY}") from None
        erase_game(game_id)
        if not isinstance(error, (Damage, *UNREADABLE, *SENSELESS)):
            raise
        log.info("%s could not be loaded", name, exc_info=True)
        unnamed = "part of it cannot be unpacked" if isinstance(error, UNREADABLE) else "part of it makes no sense"
        what = str(error).rstrip(".") if isinstance(error, Damage) else unnamed
        raise Invalid(f"“{name}” is damaged: {what}. Nothing was loaded; try an earlier backup.") from error


def title_in(path: Path) -> str:
    """The title of the game in a backup, or nothing if that cannot be read."""
    try:
        with path.open("rb") as stream:
            return Archive(stream, path.name, is_trusted=True).title
    except (Refusal, Damage, *UNREADABLE, *SENSELESS):
        return ""


def erase_game(game_id: uuid.UUID) -> None:
    with write_transaction():
        Receipt.objects.filter(seat__game_id=game_id).delete()
        for model in set(layout.tables_of_a_game()) - {Receipt}:
            erase(model, "game_id", [game_id])
        erase(Game, "id", [game_id])


@contextmanager
def _uncollected() -> Iterator[None]:
    """Parsed JSON has no cycles, and looking for them in it would take a fifth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _room_for_indexes() -> Iterator[None]:
    """Ids come in no order. With its usual 2 MB, SQLite would write each page of their index many times over."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size")
        (usual,) = cursor.fetchone()
        cursor.execute("PRAGMA cache_size = -24000")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA cache_size = {usual}")


def _load(archive: Archive, game_id: uuid.UUID) -> Loaded:
    ((_, (facts,)),) = archive.rows(Game._meta.label_lower)
    validate_slug(slug := facts["slug"])
    if facts["type"] not in game_types():
        raise Invalid(f"“{archive.name}” holds a kind of game that is not installed: {facts['type']}. {UPGRADE}")
    hidden = {"id": game_id, "slug": f"loading-{game_id.hex}", "loading_since": timezone.now()}
    _insert(_insertion(archive, Game, [facts], hidden))
    tally = RowTally()
    _load_journal(archive, tally, game_id)
    tables = _load_tracks(archive, tally, game_id)
    _load_rows(archive, tables, tally, game_id)
    state = State(Game.whole_or_not.get(id=game_id))
    archive.add_weight(weighing.DOUBT * len(tally.doubtful))
    _check(state, tables, tally)
    _load_attachments(archive, tables, game_id)
    with adding_a_game():
        is_copy = _load_fittings(archive, tables, state.game)
        slug = free_slug(slug) if Game.objects.filter(slug=slug).exists() else slug
        Game.whole_or_not.filter(id=game_id).update(slug=slug, loading_since=None)
        # Its first backup here is due at once, and is named for none of the locks that it passed elsewhere.
        Backup.objects.create(game_id=game_id, tried_head=state.game.head, tried_at=timezone.now() - ABANDONED_AFTER)
    return Loaded(Game.objects.get(id=game_id), is_copy)


def _load_journal(archive: Archive, tally: RowTally, game_id: uuid.UUID) -> None:
    batch, stored_at = [], archive.bytes_read
    for entry, records, pieces in archive.journal():
        tally.count(entry["number"])
        for changes in pieces:
            for table in {change["table"] for change in changes} - game_tables().keys():
                raise newer(archive.name, f"it has a table {table}")
            tally.follow(changes)
        batch.append((entry, records))
        if len(batch) == AT_A_TIME or archive.bytes_read - stored_at > BYTES_AT_A_TIME:
            _store_entries(archive, batch, game_id)
            batch, stored_at = [], archive.bytes_read
    _store_entries(archive, batch, game_id)


def _store_entries(archive: Archive, batch: list[tuple[Row, list[Row]]], game_id: uuid.UUID) -> None:
    _insert(_insertion(archive, Entry, (entry for entry, _ in batch), {"game_id": game_id}))
    numbers = [entry["number"] for entry, _ in batch]
    ids = dict(Entry.objects.filter(game_id=game_id, number__in=numbers).values_list("number", "id"))
    records = (
        _whole(archive, Record, record) | {"entry_id": ids[entry["number"]]} for entry, said in batch for record in said
    )
    _insert(Insertion.of(Record, records, game_id=game_id))


def _load_tracks(archive: Archive, tally: RowTally, game_id: uuid.UUID) -> dict[str, list[Row]]:
    """Their lines are most of a long game, and nothing points at them. Returns the rows of every other table."""
    known = {Game._meta.label_lower, *(model._meta.label_lower for model in layout.fittings()), *game_tables()}
    tables: dict[str, list[Row]] = {}
    lines: list[Insertion] = []
    tracks, stored_at = TrackLine._meta.label_lower, archive.bytes_read
    for table, rows in archive.rows():
        if table not in known:
            raise newer(archive.name, f"it has a table {table}")
        if table == tracks:
            lines.append(_tallied(archive, tally, TrackLine, rows, game_id))
        else:
            tables.setdefault(table, []).extend(rows)
        if lines and archive.bytes_read - stored_at > BYTES_AT_A_TIME:
            _insert(*lines)
            lines, stored_at = [], archive.bytes_read
    _insert(*lines)
    return tables


def _tallied(archive: Archive, tally: RowTally, model: type[GameRow], rows: list[Row], game_id: uuid.UUID) -> Insertion:
    insertion, table = _insertion(archive, model, rows, {"game_id": game_id}), model._meta.label_lower
    if not tally.find(table, rows):
        raise Damage(f"its journal does not add up. A row of {table} is not in it")
    tally.doubtful.update(insertion.converted)
    return insertion


def _load_rows(archive: Archive, tables: dict[str, list[Row]], tally: RowTally, game_id: uuid.UUID) -> None:
    """Game rows point at one another, so they go in together, with the timer that no game can be read without."""
    ids = {table: {row["id"] for row in tables.get(table, [])} | {None} for table in game_tables()}
    for table, model in game_tables().items():
        for key, target in foreign_keys(model):
            if not {row.get(key.attname) for row in tables.get(table, [])} <= ids[target._meta.label_lower]:
                raise Damage(f"a row of {table} points at one that is not there")
    paused = {"game_id": game_id, "deadline": None, "last_tick": None}
    _insert(
        _insertion(archive, Timer, tables.get(Timer._meta.label_lower, []), paused),
        *(_tallied(archive, tally, model, tables.pop(table, []), game_id) for table, model in game_tables().items()),
    )


def _check(state: State, tables: Mapping[str, list[Row]], tally: RowTally) -> None:
    """Invariants are not checked: they are this release's rules, and the game was played by its own."""
    for problem in tally.problems(state):
        raise Damage(f"its journal does not add up. {problem}")
    cards = tables.get(Seat._meta.label_lower, [])
    for card in cards:
        if bool(card.get("team")) != (Role(card["role"]) is Role.TEAM):
            raise Damage(f"the seat {card['slug']} has the wrong team")
    seats = {card["slug"] for card in cards}
    for missing in {Role.CONTROL.value, Role.HALL.value, *state.teams} - seats:
        raise Damage(f"it has no seat for {missing}")
    clock_face(state)
    game_type_of(state.game).describe(Viewer(state, Role.CONTROL))


def _load_attachments(archive: Archive, tables: Mapping[str, list[Row]], game_id: uuid.UUID) -> None:
    for model in layout.fittings():
        if issubclass(model, Attachment):
            for row in tables.get(model._meta.label_lower, []):
                _insert(_insertion(archive, model, [row], {"game_id": game_id, "data": data_of(archive, model, row)}))


def _load_fittings(archive: Archive, tables: Mapping[str, list[Row]], game: Game) -> bool:
    """Returns whether this is a copy. Whatever hangs on a seat, such as its devices, stays with the original."""
    cards = tables[Seat._meta.label_lower]
    here = {digest for digests in Seat.objects.values_list("digests", flat=True) for digest in digests.split()}
    is_copy = any(here.intersection(card["digests"].split()) for card in cards)
    for card in cards:
        validate_slug(card["slug"])
        if not DIGESTS.fullmatch(card["digests"]):
            raise Damage(f"the seat {card['slug']} has no card")
        seat = Seat(**_whole(archive, Seat, card) | {"game": game, "role": Role(card["role"])})
        vacancies = seat.vacancies
        if is_copy or Seat.objects.filter(code=seat.code).exists():
            issue_card(seat)
        else:
            add_token(seat)
        seat.vacancies = vacancies
        seat.save()
    keys = {
        model: dict(model._default_manager.filter(game=game).values_list(name, "pk"))
        for model, name in layout.NAMED_BY.items()
    }
    for model in layout.fittings():
        pointers: dict[str, Any] = {
            name: field.related_model for name, field in layout.columns(model).items() if field.related_model in keys
        }
        if not issubclass(model, (Seat, Timer, Attachment)) and not (is_copy and Seat in pointers.values()):
            rows = [
                _whole(archive, model, row) | {"game_id": game.id} for row in tables.get(model._meta.label_lower, [])
            ]
            for row in rows:
                row |= {f"{name}_id": row[name] and keys[target][row[name]] for name, target in pointers.items()}
            Insertion.of(model, rows).run()
    Device.objects.filter(game=game).update(seen_here=False)
    tokens = dict(game.seats.values_list("code", "token"))
    for receipt in Receipt.objects.filter(seat__game=game, answer__has_key="token"):
        receipt.answer["token"] = tokens.get(receipt.answer["code"], "")
        receipt.save()
    if is_copy:
        Hall.objects.filter(game=game).update(spare_cards={})
    return is_copy


def _insertion(archive: Archive, model: type[models.Model], rows: Iterable[Row], fixed: Mapping[str, Any]) -> Insertion:
    columns = layout.columns(model).keys()
    return Insertion.of(model, [row if row.keys() == columns else _whole(archive, model, row) for row in rows], **fixed)


def _whole(archive: Archive, model: type[models.Model], row: Row) -> Row:
    """A column that was added since the archive was made takes its default."""
    columns = layout.columns(model)
    if row.keys() == columns.keys():
        return row
    for name in row.keys() - columns.keys():
        raise newer(archive.name, f"its table {model._meta.label_lower} has a column {name[:60]}")
    return {name: field.get_default() for name, field in columns.items()} | row


def _insert(*insertions: Insertion) -> None:
    with write_transaction():
        for insertion in insertions:
            insertion.run()
