"""What a survey of each canal site will find."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from games.gunboat.scenario.pieces import KnownGround
from mapboard.rules.topology import PassageKind

CANAL_SITES = Table("canal_sites", ("canal", "suitable"), ("open",), required=False)
TABLES = (CANAL_SITES,)


@dataclass(frozen=True)
class Engineering:
    """By the canal's key. A site that is not listed is suitable. Those in `dug` are open from the start."""

    suitable: Mapping[str, bool] = field(default_factory=dict)
    dug: tuple[str, ...] = ()


def read_engineering(book: Book, board: KnownGround) -> Engineering:
    canals = {key: each.name for key, each in board.world.passages.items() if each.kind is PassageKind.CANAL}
    names = Vocabulary("a canal on this map", canals)
    suitable: dict[str, bool] = {}
    dug = []
    seen: dict[Hashable, int] = {}
    for row in book.rows(CANAL_SITES) or []:
        key, verdict = row.one_of("canal", names), row.flag("suitable", default=True)
        if key and row.is_first("canal", key, seen):
            suitable[key] = verdict
            dug += [key] if row.flag("open") else []
    return Engineering(suitable, tuple(dug))
