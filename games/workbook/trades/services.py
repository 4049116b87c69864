"""Everything in a trade is checked and moved in one entry, and only then do rules see what it has crossed."""

from collections.abc import Sequence

from engine.core.acts import Act
from engine.refusals import Invalid, Refusal
from engine.wording import sentence
from games.workbook.formulas.glossary import Track
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.formulas.world import seated
from games.workbook.models import Trade
from games.workbook.rules.sight import who_sees_track
from games.workbook.rules.store import ChangeCause
from games.workbook.scenario.records import CONTROL
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.play import Play, playing
from games.workbook.store.seats import audience_of, book_of, holders_for, name_of, team_key_of
from games.workbook.store.standing import Standing
from games.workbook.trades import selectors
from games.workbook.trades.selectors import Goods, Status, in_words, parties_to

VERBS = {Trade.Kind.GIFT: "gives", Trade.Kind.LOAN: "lends", Trade.Kind.SWAP: "offers"}


def propose(
    act: Act, seat: str, kind: Trade.Kind, giver: str, taker: str, gives: Goods, wants: Goods, note: str
) -> Trade:
    """A gift or a loan is made at once, unless it might pass a limit that the giver cannot see."""
    world = Standing(act.state)
    book, (giver, gives) = world.book, _own(world, seat, giver, gives)
    _require_a_taker(world, seat, giver, taker, gives, wants)
    earlier = (row for row in selectors.trades_of(act.state, giver) if (row.giver, row.taker) == (giver, taker))
    number = max((int(row.key.rpartition(".")[2]) for row in earlier), default=0) + 1
    deal = f"{name_of(book, giver)} {VERBS[kind]} {in_words(book, gives)} to {name_of(book, taker)}"
    row = Trade(key=f"{giver}.{taker}.{number}", kind=kind, giver=giver, taker=taker, turn=world.turn, note=note)
    row.gives, row.wants = gives.to_json(), wants.to_json()
    row.summary = f"{deal} for {in_words(book, wants)}" if wants else deal
    limited = (key for key in gives.tracks if book.track[key].max is not None)
    if wants or any(seat not in who_sees_track(book, world, key, (seated(taker),)) for key in limited):
        row.change(status=Status.OFFERED)
        _record(act, row, f"{row.summary}. {note}" if wants else f"An offer is made: {row.summary}. {note}")
    else:
        _carry_out(act, row, Goods())
    return row


def accept(act: Act, seat: str, row: Trade, chosen: Sequence[str]) -> None:
    """The taker's side is checked first, or one who cannot pay could probe the giver's purse and hand for nothing."""
    world, gives, wants = Standing(act.state), Goods(**row.gives), Goods(**row.wants)
    book, own = world.book, {track.key for track in selectors.tracks_of(world, row.taker, seat)}
    if stray := next((key for key in wants.tracks if key not in own), None):
        raise Refusal(f"{book.track[stray].name} is not this seat's to trade.")
    in_return = Goods(wants.tracks, _picked(world, seat, row.taker, wants.items, chosen))
    for track, amount in _gains(book, gives, wants):
        _require_room(world, track, row.taker, amount)
    free = {copy.id for copy in selectors.copies_of(world, row.giver, CONTROL)}
    spare = {
        each.key: selectors.spare(world, each, row.giver) for each in selectors.tracks_of(world, row.giver, CONTROL)
    }
    if any(amount > spare.get(key, 0) for key, amount in gives.tracks.items()) or not free.issuperset(gives.items):
        raise Refusal(f"{name_of(book, row.giver)} no longer has all that it offered.")
    _carry_out(act, row, in_return)


def close(act: Act, row: Trade, status: Status) -> None:
    """With nothing changing hands."""
    row.change(status=status)
    _record(act, row, f"{status.label}: {row.summary}.")


def give_back(act: Act, row: Trade) -> None:
    with playing(act) as play, play.run.edit():
        _move(play, row.taker, row.giver, Goods(**row.gives), _cause(play, row, "A loan is returned"))
        row.change(status=Status.RETURNED)
        _record(act, row, f"A loan is returned: {row.summary}.")


def _own(world: Standing, seat: str, giver: str, goods: Goods) -> tuple[str, Goods]:
    """With no `giver`, it is the player if all of it is theirs, and otherwise the team."""
    if not goods:
        raise Invalid("Choose something to hand over.")
    if giver and giver not in holders_for(seat):
        raise Invalid.field("giver", "You can trade only what is yours or your team's.")
    for holder in [giver] if giver else holders_for(seat):
        tracks = {track.key: track for track in selectors.tracks_of(world, holder, seat)}
        hand, items = selectors.copies_of(world, holder, seat), list[str]()
        # An item's key serves for any copy that is not named outright.
        for word in sorted(goods.items, key=lambda word: "-" not in word):
            items += [copy.id for copy in hand if word in (copy.id, copy.key) and copy.id not in items][:1]
        if len(items) == len(goods.items) and tracks.keys() >= goods.tracks.keys():
            for key, amount in goods.tracks.items():
                if amount > (has := selectors.spare(world, tracks[key], holder)):
                    raise Refusal(f"{tracks[key].name}: there is only {has:,} to trade.")
            return holder, Goods(goods.tracks, items)
    raise Invalid("Not all of that is yours to trade. A player's things and a team's go in separate trades.")


def _require_a_taker(world: Standing, seat: str, giver: str, taker: str, gives: Goods, wants: Goods) -> None:
    book = world.book
    if taker == giver or not book.seats_of(taker):
        raise Invalid.field("to", "Choose another team or player.")
    own = {track.key for track in selectors.tracks_of(world, giver, seat)}
    if not own.issuperset(wants.tracks) or not selectors.wantable(world, seat).keys() >= set(wants.items):
        raise Invalid(f"Not all of that is something that {name_of(book, giver)} can be given.")
    for key in (*gives.tracks, *wants.tracks):
        if not selectors.may_be_given(book, book.track[key], taker, seat):
            raise Invalid.field("to", f"{name_of(book, taker)} cannot hold {book.track[key].name}.")


def _picked(world: Standing, seat: str, holder: str, wants: Sequence[str], chosen: Sequence[str]) -> list[str]:
    """A copy for each want, the narrowest first: of those chosen, or with none chosen the first that will do."""
    book, picked = world.book, list[str]()
    hand = [copy for copy in selectors.copies_of(world, holder, seat) if not chosen or copy.id in chosen]
    for want in sorted(wants, key=lambda want: (want not in book.item, want == selectors.ANY_ITEM)):
        copy = next((copy for copy in hand if copy.id not in picked and selectors.meets(book, copy, want)), None)
        if copy is None:
            lack = "Choose another copy for" if chosen else "You have nothing to give for"
            raise Refusal(f"{lack} this: {selectors.want_in_words(book, want)}.")
        picked.append(copy.id)
    if set(chosen) - set(picked):
        raise Invalid.field("items", "That is more than the offer asks for.")
    return picked


def _carry_out(act: Act, row: Trade, in_return: Goods) -> None:
    with playing(act) as play, play.run.edit():
        book, gives = play.book, Goods(**row.gives)
        if row.kind == Trade.Kind.SWAP:
            sides = f"{in_words(book, gives)} for {in_words(book, in_return)}"
            row.summary = f"{name_of(book, row.giver)} and {name_of(book, row.taker)} swap {sides}"
        cause = _cause(play, row, row.summary)
        _move(play, row.giver, row.taker, gives, cause, in_return)
        row.change(status=Status.LENT if row.kind == Trade.Kind.LOAN else Status.DONE, turn=act.state.turn)
        _record(act, row, f"{sentence(row.summary)} {row.note}")


def _gains(book: Rulebook, goods: Goods, in_return: Goods) -> list[tuple[Track, int]]:
    """By how much each of the taker's tracks changes."""
    net = ((track, goods.tracks.get(track.key, 0) - in_return.tracks.get(track.key, 0)) for track in book.tracks)
    return [(track, amount) for track, amount in net if amount]


def _require_room(world: Standing, track: Track, holder: str, amount: int) -> int:
    """Gives the track as it stands."""
    book, owner = world.book, (seated(holder),)
    if track.formula or not book.glossary.owns(owner, track):
        raise Refusal(f"{name_of(book, holder)} can no longer hold {track.name}.")
    old = world.stored(track.key, owner) or 0
    if amount < 0 and old + amount < (track.min or 0):
        raise Refusal(f"{name_of(book, holder)} has too little {track.name} for that.")
    if amount > 0 and old + amount > (LARGEST_TRACK if track.max is None else track.max):
        raise Refusal(f"{name_of(book, holder)} cannot hold so much more {track.name}.")
    return old


def _move(play: Play, giver: str, taker: str, goods: Goods, cause: ChangeCause, in_return: Goods | None = None) -> None:
    book, back = play.book, in_return or Goods()
    for track, gain in _gains(book, goods, back):
        for holder, amount in ((giver, -gain), (taker, gain)):
            old = _require_room(play, track, holder, amount)
            play.set_track(track.key, (seated(holder),), old, old + amount, cause)
    for items, holder, to in ((goods.items, giver, taker), (back.items, taker, giver)):
        for copy_id in items:
            if (copy := play.copy(copy_id)) is None or copy.holder != holder:
                raise Refusal(f"{name_of(book, holder)} no longer has {in_words(book, Goods(items=[copy_id]))}.")
            play.hand_over(copy, to, cause)


def _cause(play: Play, row: Trade, text: str) -> ChangeCause:
    return ChangeCause(text, parties_to(play.book, row.giver, row.taker), is_recorded=True)


def _record(act: Act, row: Trade, text: str) -> None:
    audience = audience_of(act.state, parties_to(book_of(act.state), row.giver, row.taker))
    act.record(text.strip(), audience, about=map(team_key_of, (row.giver, row.taker)))
