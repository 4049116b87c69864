from dataclasses import dataclass

from engine.audience import Viewer
from engine.selectors.clock import date_of
from treaties.models import Party, Treaty
from treaties.rules import Form
from treaties.selectors.treaties import is_in_force, is_public, parties_of, readers_of


@dataclass(frozen=True)
class Document:
    key: str
    form: Form
    parties: list[Party]
    turns: int
    is_draft: bool
    in_force: bool
    last_turn: int | None
    last_date: str
    awaits_viewer: bool

    def to_json(self) -> dict[str, object]:
        return {
            "key": self.key,
            "form": self.form,
            "parties": {party.team.code: {"signed_by": party.signed_by} for party in self.parties},
            "turns": self.turns,
            "draft": self.is_draft,
            "in_force": self.in_force,
            "last_turn": self.last_turn,
        }


def may_see(viewer: Viewer, treaty: Treaty) -> bool:
    return is_public(treaty) or viewer.is_privy(*readers_of(viewer.state, treaty))


def documents(viewer: Viewer) -> list[Document]:
    """Newest first."""
    treaties = reversed(viewer.state.rows(Treaty))
    return [_document(viewer, one) for one in treaties if one.stage != Treaty.Stage.DROPPED and may_see(viewer, one)]


def _document(viewer: Viewer, treaty: Treaty) -> Document:
    state, is_draft = viewer.state, treaty.stage == Treaty.Stage.DRAFT
    parties = parties_of(state, treaty)
    return Document(
        key=treaty.key,
        form=treaty.type,
        parties=parties,
        turns=treaty.turns,
        is_draft=is_draft,
        in_force=is_in_force(state, treaty),
        last_turn=treaty.last_turn,
        last_date=date_of(state, treaty.last_turn) if treaty.last_turn else "",
        awaits_viewer=is_draft and any(party.team == viewer.team and not party.signed_by for party in parties),
    )
