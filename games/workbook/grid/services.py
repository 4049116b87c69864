from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.acts import Act
from engine.refusals import Clash, Invalid
from engine.tracks.selectors import latest_lines
from games.workbook.formulas.evaluating import on_track
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.world import Owner
from games.workbook.rules.sight import ONLY_CONTROL
from games.workbook.rules.store import ChangeCause
from games.workbook.store.forms import refusing
from games.workbook.store.play import Play, playing
from games.workbook.store.standing import owner_key
from games.workbook.tracks.services import told_why

MOST_NAMED = 3


@dataclass(frozen=True)
class CellEdit:
    """`figure` is added, unless it `is_set`. `was` is what the umpire saw there, if that matters."""

    track: str
    owner: Owner
    figure: int
    is_set: bool
    was: int | None = None


def edit(act: Act, edits: Sequence[CellEdit], reason: str, *, private: bool) -> tuple[int, list[str]]:
    """All or none, with crossings run after the last. Gives how many changed, and which stopped at a limit."""
    changed, stopped = 0, []
    with refusing(act), playing(act) as play, play.run.edit():
        if clashes := [each for each in edits if _is_overtaken(play, each)]:
            said = " ".join(_clash(play, each) for each in clashes[:MOST_NAMED])
            raise Clash(f"Nothing was saved. {said} Choose which is to stand, and save again.")
        for each in edits:
            track, label = play.book.track[each.track], play.book.glossary.label(each.track, each.owner)
            if track.formula:
                raise Invalid.field("cells", f"{label} is worked out by its formula.")
            old = play.stored(each.track, each.owner) or 0
            wanted = each.figure if each.is_set else old + each.figure
            try:
                new = on_track(track, wanted)
            except FormulaError as error:
                raise Invalid.field("cells", f"{label}: {error}") from None
            if new != wanted:
                stopped.append(f"{label} stops at {new:,}")
            if new != old:
                privy = ONLY_CONTROL if private else told_why(play, each.owner)
                cause = ChangeCause(f"Control: {reason}", privy, follows=each.is_set or new != wanted)
                play.set_track(each.track, each.owner, old, new, cause)
                changed += 1
    return changed, stopped


def _is_overtaken(play: Play, each: CellEdit) -> bool:
    """Two umpires who want the same figure have no quarrel."""
    return each.was is not None and play.stored(each.track, each.owner) not in (each.was, each.figure)


def _clash(play: Play, each: CellEdit) -> str:
    why = "".join(f" ({line.reason})" for line, _ in latest_lines(play.state, each.track, owner_key(each.owner), 1))
    label, now = play.book.glossary.label(each.track, each.owner), play.stored(each.track, each.owner)
    return f"{label} has gone from {each.was} to {now}{why} since you typed {each.figure}."
