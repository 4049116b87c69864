"""What must hold in any position, tried on seeded random ones with all four kinds of unit."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from games.diplomacy.rules.contest import MoveContest
from games.diplomacy.rules.convoys import has_chain
from games.diplomacy.rules.explain import explain
from games.diplomacy.rules.maps import MapName, named_board
from games.diplomacy.rules.movement import move
from games.diplomacy.rules.notation import parse_order
from games.diplomacy.rules.options import legal_orders
from games.diplomacy.rules.pieces import Phase
from games.diplomacy.rules.year import adjudicate
from tests.games.diplomacy.positions import random_orders, random_position

POSITIONS = 150


def shuffled(mapping, chance, each=lambda value: value):
    return {key: each(mapping[key]) for key in chance.sample(sorted(mapping), len(mapping))}


def assert_consistent(contest: MoveContest):
    """The result satisfies the plain equations, whatever short cuts found it."""
    for mover in contest.moves:
        rivals = [contest.hindrance(rival) for rival in contest.attacks[mover.to] if rival is not mover]
        assert mover.moved is (contest.attack(mover) > max([contest.resistance(mover), *rivals]))
        if mover.convoys and not mover.paradox:
            afloat = {fleet.at for fleet in mover.convoys if not contest.entrant(fleet.at)}
            assert mover.carried is has_chain(contest.board, mover.at, mover.to, afloat)
    for support in (actor for actor in contest.actors.values() if actor.aim):
        attacks = [each for each in contest.attacks.get(support.at, ()) if each.power != support.power]
        is_cut = contest.entrant(support.at) or any(each.carried and each.at != support.aim for each in attacks)
        assert support.given is not bool(is_cut)


@pytest.mark.parametrize("name", [name for name in MapName if name is not MapName.STANDARD])
def test_a_phase_ends_with_one_unit_to_a_space_whatever_the_sequence_of_orders(name):
    board, seen = named_board(name), Counter()
    for seed in range(POSITIONS):
        chance = random.Random(seed)
        position = random_position(board, chance)
        orders = random_orders(position, chance)
        movement = move(position, orders)
        after, reports = movement.after, explain(movement)
        assert_consistent(movement.contest)

        # A unit that ended up on another would vanish from the count.
        spent = sum(report.lost or report.order.verb == "launch" for report in reports)
        assert len(after.units) == len(position.units) - spent, seed
        assert all(str(unit) in board.pieces[unit.power] and unit.at == at for at, unit in after.units.items()), seed
        assert sorted(report.order.at for report in reports) == sorted(position.units), seed
        assert all(parse_order(board, str(report.order)) == report.order for report in reports), seed

        relisted = shuffled(orders, chance, lambda listed, chance=chance: chance.sample(listed, len(listed)))
        again = move(replace(position, units=shuffled(position.units, chance)), relisted)
        assert (again.after, sorted(explain(again))) == (after, sorted(reports)), seed

        for phase in (Phase.RETREAT, Phase.ADJUSTMENT):
            options = {power: legal_orders(after, phase, power) for power in board.powers}
            picked = {power: chance.sample(listed, min(3, len(listed))) for power, listed in options.items()}
            result = adjudicate(after, phase, picked)
            done = Counter(report.why for report in result.reports)
            assert phase is Phase.ADJUSTMENT or len(result.position.units) == len(after.units) + done["retreated"]
            assert all(result.position.units.get(at, unit) == unit for at, unit in after.units.items()), seed
            after = result.position
        seen.update(word for word in EVENTS for report in reports if word in report.why)
    assert all(seen[word] >= 5 for word in EVENTS), seen


EVENTS = ("dislodged by", "by convoy", "support cut", "with air support", "struck", "head to head", "cancelled")
