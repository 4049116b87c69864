"""Motions as each seat may know them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from engine.core.audience import Viewer
from engine.store.state import State, derived
from games.workbook.formulas.arithmetic import in_figures
from games.workbook.formulas.glossary import Audience
from games.workbook.formulas.world import Number
from games.workbook.models import Ballot, Motion
from games.workbook.rules import votes as rules
from games.workbook.rules.sight import who_sees_group
from games.workbook.scenario.records import CONTROL, HALL, Vote
from games.workbook.scenario.rulebook import Rulebook, Seats
from games.workbook.store.seats import book_of, name_of, seat_of
from games.workbook.store.standing import Standing

Status = Motion.Status
UNDECIDED = (Status.OPEN, Status.TIED)


@dataclass(frozen=True)
class OptionTally:
    """One option. `share` is in hundredths of the weight cast, and `voters` are empty in a secret ballot."""

    option: str
    total: str
    share: int
    voters: list[str]
    has_won: bool


@dataclass(frozen=True)
class Tally:
    """A secret ballot has no `sides` until it closes."""

    motion: Motion
    vote: Vote
    status: Status
    cast: int
    voters: int
    sides: list[OptionTally]
    vetoes: list[str]

    @property
    def id(self) -> str:
        return self.motion.key.replace(".", "-")

    @property
    def needs(self) -> str:
        return f"{self.vote.passes} of the votes cast" if self.vote.passes else "over half of the votes cast"


def who_may_name(book: Rulebook, vote: Vote, among: Audience) -> Seats:
    """Those who may learn which seat of these has acted. A group's members are known only to one another."""
    seats = rules.who_knows_of(book, vote)
    for group in book.glossary.groups.intersection(among):
        seats &= who_sees_group(book, group)
    return seats


def motions_seen(state: State, seat: str) -> list[Motion]:
    """Oldest first."""
    book = book_of(state)
    known = {vote.key for vote in book.votes if seat in rules.who_knows_of(book, vote)}
    return [row for row in state.rows(Motion) if row.vote in known]


def ballots_on(state: State, motion: Motion) -> tuple[dict[str, str], list[str]]:
    """Options by voter, and the seats that veto it."""
    rows = state.grouped(Ballot, "motion_id", motion.id)
    return {row.voter: row.option for row in rows if not row.is_veto}, sorted(row.voter for row in rows if row.is_veto)


def has_quorum(state: State, motion: Motion) -> bool:
    """By heads, which anybody who knows of the motion can count, so that a refusal betrays no ballot."""
    book = book_of(state)
    return 2 * len(ballots_on(state, motion)[0]) > len(book.holders_in(book.vote[motion.vote].voters))


def own_ballot(state: State, motion: Motion, voter: str, *, is_veto: bool = False) -> Ballot | None:
    rows = state.where(Ballot, part=voter, voter=voter)
    return next((row for row in rows if row.motion_id == motion.id and row.is_veto == is_veto), None)


@derived
def present_weights(state: State, key: str) -> dict[str, Number]:
    world = Standing(state)
    return rules.weights(world.book, world, world.book.vote[key])[0]


def weights_for(state: State, motion: Motion) -> Mapping[str, Number]:
    """They are fixed as the ballot closes."""
    if motion.status == Status.OPEN:
        return present_weights(state, motion.vote)
    return {voter: Fraction(weight) for voter, weight in motion.weights.items()}


def tally(state: State, motion: Motion, seat: str) -> Tally:
    book, status = book_of(state), Status(motion.status)
    vote, (ballots, vetoes) = book.vote[motion.vote], ballots_on(state, motion)
    voters = [voter.key for voter in book.holders_in(vote.voters)]
    if motion.weights:
        # The workbook may have changed since the count.
        voters = [each for each in dict.fromkeys([*voters, *sorted(motion.weights)]) if each in motion.weights]
    is_sealed = status == Status.WITHDRAWN or (vote.secret and status == Status.OPEN and seat != CONTROL)
    sides: list[OptionTally] = []
    if not is_sealed:
        weights, names = weights_for(state, motion), not vote.secret and seat in who_may_name(book, vote, vote.voters)
        backers = {option: [each for each in voters if ballots.get(each) == option] for option in motion.options}
        totals = {option: sum(weights.get(each, 0) for each in own) for option, own in backers.items()}
        for option, total in totals.items():
            named = [name_of(book, each) for each in backers[option]] if names or seat == CONTROL else []
            share = round(100 * Fraction(total) / (sum(totals.values()) or 1))
            sides.append(OptionTally(option, in_figures(total), share, named, option == motion.option))
    may_name = seat == CONTROL or (not vote.secret and seat in who_may_name(book, vote, vote.veto))
    vetoed = [] if is_sealed else [name_of(book, each) if may_name else "a hidden hand" for each in vetoes]
    return Tally(motion, vote, status, len(ballots), len(voters), sides, list(dict.fromkeys(vetoed)))


def describe(viewer: Viewer) -> dict[str, object]:
    state, seat, found = viewer.state, seat_of(viewer), []
    for motion in motions_seen(state, seat):
        count = tally(state, motion, seat)
        voter = None if seat in (CONTROL, HALL) else rules.voter_for(book_of(state), count.vote, seat)
        own = own_ballot(state, motion, voter) if voter else None
        facts = {name: getattr(motion, name) for name in ("key", "vote", "turn", "text", "options", "status")}
        facts |= {"option": motion.option or None, "cast": count.cast, "ballot": own and own.option}
        found.append(facts | ({"totals": {side.option: side.total for side in count.sides}} if count.sides else {}))
    return {"motions": found}
