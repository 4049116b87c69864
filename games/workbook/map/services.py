from collections.abc import Mapping
from dataclasses import replace

from engine.core.acts import Act
from engine.refusals import Invalid, Refusal
from games.workbook.formulas.world import Copy, Sort, Thing
from games.workbook.rules.sight import ONLY_CONTROL
from games.workbook.rules.store import ChangeCause
from games.workbook.scenario.records import Item
from games.workbook.store.forms import refusing
from games.workbook.store.play import playing
from games.workbook.store.standing import Standing

BY_CONTROL = "Control, on the map"


def edit(act: Act, place: str, holder: str | None, figures: Mapping[str, int], reason: str) -> None:
    """It is all one edit, so a crossing's rules see the place as Control left it."""
    world, owner = Standing(act.state), (Thing(Sort.PLACE, place),)
    book = world.book
    for key, figure in figures.items():
        track = book.track.get(key)
        if track is None or track.formula or not book.glossary.owns(owner, track):
            raise Invalid.field("tracks", f"{book.glossary.name(owner[0])} has no track {key} that can be set.")
        if (limit := track.within_limits(figure)) != figure:
            raise Invalid.field("tracks", f"{track.name} can be at {'most' if figure > limit else 'least'} {limit}.")
    changes = {key: (old, new) for key, new in figures.items() if (old := world.stored(key, owner) or 0) != new}
    passes = holder is not None and holder != world.holder_of(place)
    if not (changes or passes):
        raise Refusal("That is how it stands already.")
    cause = ChangeCause(f"Control: {reason}" if reason else BY_CONTROL, book.everybody, follows=True)
    with refusing(act), playing(act) as play, play.run.edit():
        if passes:
            play.set_holder(place, holder or "", cause)
        for key, (old, new) in changes.items():
            play.set_track(key, owner, old, new, cause)


def move(act: Act, copy: Copy, place: str) -> None:
    if copy.at == place:
        raise Refusal("It is there already.")
    with refusing(act), playing(act) as play, play.run.edit():
        play.put_copy(replace(copy, at=place), ChangeCause(BY_CONTROL, ONLY_CONTROL | play.book.seats_of(copy.holder)))


def put(act: Act, item: Item, holder: str, place: str) -> None:
    """One that its holder has off the map, or else a spare."""
    off_the_map = [copy for copy in Standing(act.state).copies(item.key) if not copy.at]
    found = next((copy for hand in (holder, "") for copy in off_the_map if copy.holder == hand), None)
    if found is None and not item.endless:
        raise Refusal(f"Every {item.name} is on the map or in another's hand. Move one instead.")
    with refusing(act), playing(act) as play, play.run.edit():
        copy, cause = (
            found or play.new_copy(item.key, holder),
            ChangeCause(BY_CONTROL, ONLY_CONTROL | play.book.seats_of(holder)),
        )
        if copy.holder == holder:
            play.put_copy(replace(copy, at=place), cause)
        else:
            play.hand_over(replace(copy, at=place), holder, cause)
