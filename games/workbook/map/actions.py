from typing import Any

from engine.core.acts import Act
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Serial, Text, Whole
from engine.refusals import Clash, Invalid
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.map import services
from games.workbook.map.selectors import version_of
from games.workbook.scenario.records import Place
from games.workbook.store.forms import Pairs
from games.workbook.store.seats import book_of
from games.workbook.store.standing import Standing

A_HOLDER = "A team's key, or a player's. Empty for nobody."


class FiguresField(Pairs):
    def read(self, text: str) -> Any:
        return Whole(-LARGEST_TRACK, LARGEST_TRACK).clean(text)


class EditForm(ActionForm):
    place = Text(80, help_text="Its key.")
    holder = Text(80, required=False, help_text=f"{A_HOLDER} Leave it out to keep the holder.")
    tracks = FiguresField("The new figures, each as TRACK=FIGURE.")
    reason = Text(required=False, help_text="Whoever sees one of the changes may read it.")
    version = Serial(required=False, help_text="From the page, so that two umpires cannot overwrite each other.")

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "holder" or name in self.data}


class MoveForm(ActionForm):
    item = Text(80, help_text="The id of one copy.")
    place = Text(80, required=False, help_text="Its key. Empty takes the token off the map.")


class PutForm(ActionForm):
    item = Text(80, help_text="Its key.")
    holder = Text(80, required=False, help_text=A_HOLDER)
    place = Text(80, help_text="Its key.")


def _place(act: Act, key: str) -> Place:
    if (place := next((each for each in book_of(act.state).places if each.key == key.lower()), None)) is None:
        raise Invalid.field("place", "There is no such place in this game.")
    return place


def _holder(act: Act, key: str) -> str:
    if key and not book_of(act.state).seats_of(key.lower()):
        raise Invalid.field("holder", "There is no such team or player in this game.")
    return key.lower()


def edit(
    act: Act, *, place: str, tracks: dict[str, int], reason: str, version: int | None, holder: str | None = None
) -> Answer:
    found = _place(act, place)
    if version not in (None, version_of(act.state, found.key)):
        raise Clash(f"{found.name} has changed since you began. Look at it again, and save once more to overrule that.")
    services.edit(act, found.key, holder and _holder(act, holder), tracks, reason)
    return {"message": f"{found.name} is changed."}


def move(act: Act, *, item: str, place: str) -> Answer:
    world, found = Standing(act.state), _place(act, place) if place else None
    if (copy := world.copy(item.lower())) is None:
        raise Invalid.field("item", "There is no such token in this game.")
    services.move(act, copy, found.key if found else "")
    return {"message": f"{world.book.item[copy.key].name} is now {f'at {found.name}' if found else 'off the map'}."}


def put(act: Act, *, item: str, holder: str, place: str) -> Answer:
    found = _place(act, place)
    if (record := book_of(act.state).item.get(item.lower())) is None:
        raise Invalid.field("item", "There is no such item in this game.")
    services.put(act, record, _holder(act, holder), found.key)
    return {"message": f"{record.name} is now at {found.name}."}


ACTIONS = (
    Action("places.edit", "Change a place's holder and tracks", Who.CONTROL, EditForm, edit),
    Action("places.move", "Move a token", Who.CONTROL, MoveForm, move),
    Action("places.put", "Put a token on the map", Who.CONTROL, PutForm, put),
)
