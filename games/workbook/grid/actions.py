import re

from engine.core.acts import Act
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, Text
from engine.refusals import Invalid, Refusal
from engine.tables.problems import shortened
from engine.wording import counted, listed
from games.workbook.grid import services
from games.workbook.grid.services import MOST_NAMED, CellEdit
from games.workbook.store.standing import Standing
from games.workbook.tracks.services import located

MOST_CELLS = 5_000
_TYPED = re.compile(r"(=[+-]?|[+-]|) ?([0-9]{1,12})(?: was (-?[0-9]{1,12}))?")
_HOW = "Type 7 for a new figure, +3 or -3 to add or take away, or =-3 for a figure below 0."


class EditForm(ActionForm):
    cells = Text(
        300_000,
        help_text="TRACK OWNER: ENTRY, with semicolons between, as `grain upton: +3; river: 7 was 4`. "
        f"{_HOW} With `was`, nothing is saved if the figure has changed since.",
    )
    reason = Text(help_text="Each track's owner reads it, or for the world's track whoever sees that.")
    private = Flag(help_text="Only Control reads the reason.")


def _edit_in(world: Standing, cell: str) -> CellEdit:
    name, _, entry = cell.partition(":")
    track, _, of = name.strip().partition(" ")
    try:
        key, owner = located(world, track, of)
    except Invalid as invalid:
        raise Invalid.field("cells", f"{shortened(name)}: {' '.join(*invalid.fields.values())}") from None
    if (typed := _TYPED.fullmatch(" ".join(entry.replace("−", "-").split()))) is None:
        said = shortened(entry.partition(" was ")[0])
        raise Invalid.field("cells", f"{world.book.glossary.label(key, owner)} cannot be “{said}”. {_HOW}")
    sign, digits, was = typed.groups()
    return CellEdit(key, owner, int(sign.lstrip("=") + digits), sign not in ("+", "-"), int(was) if was else None)


def edit(act: Act, *, cells: str, reason: str, private: bool) -> Answer:
    world, typed = Standing(act.state), [cell for cell in cells.split(";") if cell.strip()]
    if len(typed) > MOST_CELLS:
        raise Invalid.field("cells", f"Change at most {MOST_CELLS:,} cells at a time.")
    edits = [_edit_in(world, cell) for cell in typed]
    if len({(each.track, each.owner) for each in edits}) < len(edits):
        raise Invalid.field("cells", "Name each cell once.")
    changed, stopped = services.edit(act, edits, reason, private=private)
    limits = f" {listed(stopped[:MOST_NAMED])}{', among others' if stopped[MOST_NAMED:] else ''}." if stopped else ""
    if not changed:
        raise Refusal(f"That would change nothing.{limits}")
    return {"message": f"{counted(changed, 'figure')} changed.{limits}", "changed": changed, "warning": bool(stopped)}


ACTIONS = (Action("tracks.edit", "Change several tracks, for one reason", Who.CONTROL, EditForm, edit),)
