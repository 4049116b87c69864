"""What one seat sees and may do, by the same rules of sight as a real game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from engine.wording import capital, listed
from games.workbook.formulas.english import amount_of
from games.workbook.formulas.evaluating import Allowance, Exhausted
from games.workbook.formulas.glossary import Track
from games.workbook.formulas.limits import MOST_STEPS_AN_EVENT
from games.workbook.handbook.sentences import spaced
from games.workbook.rules import actions
from games.workbook.rules.position import owners_of, value_of
from games.workbook.rules.sandbox import Sandbox
from games.workbook.rules.sight import who_sees_copy, who_sees_track
from games.workbook.scenario.records import CONTROL, HALL, Asking, PlayerRole, Settled, Team, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook

MOST_LISTED, MOST_TRIED = 40, 20
_SETTLED = {Settled.NOW: "", Settled.SEALED: "Sealed", Settled.CONTROL: "Control decides"}


@dataclass(frozen=True)
class Figures:
    """`more` are in sight but not listed, and `hidden` are out of sight."""

    track: Track
    values: Sequence[tuple[str, int | None]]
    more: int
    hidden: int


@dataclass(frozen=True)
class ItemInSight:
    name: str
    text: str
    where: str
    copies: int


@dataclass(frozen=True)
class Offered:
    """`price` and `odds` are for `example`, the first answers that would be accepted."""

    name: str
    settled: str
    asks: Sequence[tuple[str, str]]
    wait: str
    example: str = ""
    price: str = ""
    odds: Fraction | None = None


@dataclass(frozen=True)
class SeatView:
    name: str
    team: Team | None
    role: PlayerRole | None
    groups: Sequence[tuple[str, str]]
    figures: Sequence[Figures]
    unseen: Sequence[str]
    holdings: Sequence[ItemInSight]
    offers: Sequence[Offered]
    votes: Sequence[str]
    told: Sequence[str]


def seats_by_table(book: Rulebook) -> dict[str, list[tuple[str, str]]]:
    """Each seat's slug and name, under a heading."""
    names, found = (
        {team.key: team.name for team in book.teams},
        {"The room": [(CONTROL, "Control"), (HALL, "The hall")]},
    )
    for team in book.teams:
        found.setdefault(team.name, []).append((team.key, f"{team.name}: the table"))
    for role in book.roles:
        found[names[role.team]].append((role.seat, f"{names[role.team]}: {role.title}"))
    return found


def view_from(game: Sandbox, seat: str) -> SeatView:
    book, glossary = game.book, game.book.glossary
    role = next((each for each in book.roles if each.seat == seat), None)
    figures = list(_figures(game, seat))
    heard = (each for each in game.log if each.kind in ("tell", "alarm", "news", "ask", "end") and seat in each.seats)
    return SeatView(
        name={CONTROL: "Control", HALL: "The hall"}.get(seat) or glossary.name(glossary.things[seat]),
        team=next((team for team in book.teams if team.key == seat.partition("-")[0]), None),
        role=role,
        groups=[(spaced(key), listed(map(glossary.name, glossary.sets[key]))) for key in (role.groups if role else ())],
        figures=[each for each in figures if each.values],
        unseen=[each.track.name for each in figures if not each.values and each.hidden],
        holdings=_holdings(game, seat),
        offers=[_offered(game, each, seat) for each in book.actions if actions.may_do(book, each, seat)],
        votes=list(_votes(book, seat)),
        told=[each.text for each in heard][-MOST_LISTED:],
    )


def _figures(game: Sandbox, seat: str) -> Iterator[Figures]:
    book, allowance = game.book, Allowance(MOST_STEPS_AN_EVENT)
    with suppress(Exhausted):
        for track in book.tracks:
            owners = list(owners_of(book, game, track))
            seen = [owner for owner in owners if seat in who_sees_track(book, game, track.key, owner)]
            values = [
                (" towards ".join(map(book.glossary.name, owner)), value_of(book, game, track.key, owner, allowance))
                for owner in seen[:MOST_LISTED]
            ]
            yield Figures(track, values, len(seen) - len(values), len(owners) - len(seen))


def _holdings(game: Sandbox, seat: str) -> list[ItemInSight]:
    book, glossary, found = game.book, game.book.glossary, []
    for item in book.items:
        out = (each for each in game.copies(item.key) if (each.holder or each.at))
        seen = Counter((each.holder, each.at) for each in out if seat in who_sees_copy(book, game, each))
        places = [
            f"{f'{copies} × ' * (copies > 1)}{' at '.join(glossary.name(glossary.things[key]) for key in keys if key)}"
            for keys, copies in islice(seen.items(), MOST_LISTED)
        ]
        if places:
            found.append(ItemInSight(item.name, item.text, "; ".join(places), seen.total()))
    return found


def _votes(book: Rulebook, seat: str) -> Iterator[str]:
    for vote in book.votes:
        parts = {"votes": vote.voters if seat != CONTROL else (), "may veto": vote.veto if seat != CONTROL else ()}
        powers = [
            words for words, who in (parts | {"chairs": vote.chair}).items() if who and seat in book.seats_in(who)
        ]
        if powers and seat != HALL:
            yield f"{vote.name}: {listed(powers)}"


def _offered(game: Sandbox, action: WorkbookAction, seat: str) -> Offered:
    book, settled = game.book, _SETTLED[action.settled]
    try:
        offers = [actions.offer(book, game, action, ask, seat) for ask in action.asks]
    except actions.Refused as refusal:
        return Offered(action.name, settled, (), refusal.fault)
    asks = [(capital(spaced(each.ask.name)), _choices(each)) for each in offers]
    wait, reason = actions.why_wait(book, game, action, seat), "There is nothing to choose just now."
    for values in islice(product(*map(_answers, offers)), MOST_TRIED):
        try:
            answers = {each.ask.name: value for each, value in zip(offers, values, strict=True)}
            order = actions.drafted(book, game, action, seat, answers)
            payments = actions.payable(book, game, order)
        except actions.Refused as refusal:
            reason = refusal.fault or str(refusal)
            continue
        price = listed(amount_of(book.track[each.track].name, each.amount) for each in payments)
        odds = actions.odds_for(book, game, order, seat)
        chosen = (
            f"{spaced(each.ask.name)}: {each.options[str(value)][1] if each.options else value}"
            for each, value in zip(offers, values, strict=True)
            if each.ask.kind is not Asking.TEXT
        )
        return Offered(action.name, settled, asks, wait, "; ".join(chosen), price, odds.chance if odds else None)
    return Offered(action.name, settled, asks, wait or reason)


def _answers(offer: actions.Offer) -> Sequence[object]:
    if offer.options is not None:
        return list(offer.options)[:MOST_TRIED]
    return ["words"] if offer.ask.kind is Asking.TEXT else range(offer.least, offer.most + 1)[:MOST_TRIED]


def _choices(offer: actions.Offer) -> str:
    if offer.options is None:
        return "their own words" if offer.ask.kind is Asking.TEXT else f"{offer.least} to {offer.most}"
    labels = [label for _, label in offer.options.values()]
    more = f" and {len(labels) - 12} more" * (len(labels) > 12)
    return ", ".join(labels[:12]) + more if labels else "nothing yet"
