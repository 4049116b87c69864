"""One shape for the result of any fight, and the two contests that may have more than two sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from engine.rules.dice import D6, Roller, Side, Threshold, bonus_of
from games.gunboat.rulebook.strength import Battle, loser_losses, winner_losses
from games.gunboat.war.rules.clashes import ColonialClash, Column, clash_factors, engaged, fight_clash
from games.gunboat.war.rules.major_wars import Peace, WarToll


@dataclass(frozen=True)
class Result:
    """Each tuple has an item for each side. The last of a side's `faces` counts; any before it were draws."""

    faces: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winner: int | None
    losses: tuple[int, ...]
    terms: WarToll | None = None


def result_of(fought: Battle | Peace) -> Result:
    contest = fought.contest
    return Result(
        faces=tuple(zip(*contest.throws, strict=True)),
        totals=(contest.a_total, contest.b_total),
        winner=None if contest.winner is None else list(Side).index(contest.winner),
        losses=tuple(fought.losses[side] for side in Side),
        terms=fought.terms if isinstance(fought, Peace) else None,
    )


def fight_columns(columns: Sequence[Column], coastal: bool, roller: Roller) -> Result:
    """With three or more sides, all roll together and the highest beats each of the others."""
    if len(columns) == 2:
        return result_of(fight_clash(ColonialClash(columns[0], columns[1], coastal), roller))
    bonuses = [bonus_of(clash_factors(column, coastal)) for column in columns]
    throws: list[list[int]] = []
    totals: list[int] = []
    while not totals or totals.count(max(totals)) > 1:
        throws.append([roller(D6) for _ in columns])
        totals = [face + bonus for face, bonus in zip(throws[-1], bonuses, strict=True)]
    winner, units = totals.index(max(totals)), [engaged(column, coastal) for column in columns]
    losses = [loser_losses(own, units[winner]) for own in units]
    toll = sum(winner_losses(units[winner], theirs) for side, theirs in enumerate(units) if side != winner)
    losses[winner] = min(units[winner], toll)
    return Result(tuple(zip(*throws, strict=True)), tuple(totals), winner, tuple(losses))


def odds_of_highest(bonuses: Sequence[int]) -> list[Fraction]:
    """Each side's chance of the single highest d6 and bonus, when a tie at the top is rolled again."""

    def wins(side: int) -> int:
        others = [bonus for other, bonus in enumerate(bonuses) if other != side]
        totals = [face + bonuses[side] for face in D6.faces]
        return sum(prod(sum(face + bonus < total for face in D6.faces) for bonus in others) for total in totals)

    counts = [wins(side) for side in range(len(bonuses))]
    return [Fraction(count, sum(counts)) for count in counts]


def rival_bids(tests: Sequence[Threshold], roller: Roller) -> Result:
    """The greatest margin of success wins. Those who tie for it roll again, only to be told apart.

    `totals` are those of the first roll, which alone decides who has been refused.
    """
    faces = [[roller(test.die)] for test in tests]
    outcomes = [test.judge(own[0]) for test, own in zip(tests, faces, strict=True)]
    leaders = [side for side, outcome in enumerate(outcomes) if outcome.success]
    while len(leaders) > 1:
        margins = {side: faces[side][-1] + tests[side].bonus - tests[side].target for side in leaders}
        leaders = [side for side in leaders if margins[side] == max(margins.values())]
        for side in leaders if len(leaders) > 1 else ():
            faces[side].append(roller(tests[side].die))
    totals = tuple(outcome.total for outcome in outcomes)
    return Result(tuple(map(tuple, faces)), totals, next(iter(leaders), None), (0,) * len(tests))
