from engine.core.acts import Act
from engine.refusals import Invalid
from games.workbook.formulas.glossary import PAIRS, WORLD
from games.workbook.formulas.world import Owner
from games.workbook.rules.sight import ONLY_CONTROL, holder_of
from games.workbook.rules.store import ChangeCause
from games.workbook.scenario.rulebook import Seats
from games.workbook.store.forms import refusing
from games.workbook.store.play import playing
from games.workbook.store.standing import Standing, owner_named


def located(world: Standing, track: str, of: str) -> tuple[str, Owner]:
    book = world.book
    if (record := book.track.get(track.lower())) is None:
        raise Invalid.field("track", "There is no such track in this game.")
    owner = owner_named(book, world, "" if of.lower() == WORLD else of)
    if owner is None or len(owner) > (2 if record.of == PAIRS else 1) or not book.glossary.owns(owner, record):
        wanted = {WORLD: "is the world's, so name no owner", PAIRS: "needs two teams' keys, with a space between"}
        raise Invalid.field("of", f"{record.name} {wanted.get(record.of, f'needs the key of one of: {record.of}')}.")
    return record.key, owner


def told_why(world: Standing, owner: Owner) -> Seats:
    """Only the track's owner is told Control's reason, since it may tell of what that side has done."""
    return ONLY_CONTROL | world.book.seats_of(holder_of(world, owner[0])) if owner else world.book.everybody


def adjust(act: Act, track: str, owner: Owner, amount: int, reason: str, *, follows: bool = False) -> int:
    """Gives the new figure."""
    with refusing(act), playing(act) as play:
        cause = ChangeCause(f"Control: {reason}", told_why(play, owner), follows=follows)
        return play.run.adjust(track, owner, amount, cause)
