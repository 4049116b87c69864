"""Taking back: one entry, or everything since one."""

from engine.acts import Act
from engine.forms import ActionForm, Serial, Text
from engine.gametype import Action, Answer, Who
from engine.models import Entry
from engine.refusals import Invalid
from engine.selectors.history import REVERSE, REWIND
from engine.services import reversal, rewinding


class EntryForm(ActionForm):
    entry = Serial(help_text="The entry's number, as Control's journal gives it.")
    reason = Text(required=False, help_text="Read by all who see what is taken back.")


def reverse(act: Act, *, entry: int, reason: str) -> Answer:
    reversal.reverse(act, _entry(act, entry), reason)
    return {"message": "Taken back."}


def rewind(act: Act, *, entry: int, reason: str) -> Answer:
    return {"message": rewinding.rewind(act, _entry(act, entry), reason), "undo": act.number - 1}


def _entry(act: Act, number: int) -> Entry:
    if not (found := act.state.query(Entry).filter(number=number).first()):
        raise Invalid.field("entry", "There is no such entry in the journal.")
    return found


ACTIONS = (
    Action(REVERSE, "Reverse one of this turn's entries", Who.CONTROL, EntryForm, reverse, reversible=False),
    Action(
        REWIND,
        "Return the game to just after an entry, paused",
        Who.CONTROL,
        EntryForm,
        rewind,
        reversible=False,
        backup_first=True,
    ),
)
