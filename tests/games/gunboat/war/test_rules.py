from dataclasses import astuple
from itertools import chain, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules.dice import RuleError, Side, bonus_of, scripted
from games.gunboat.rulebook.strength import outnumbered
from games.gunboat.war.rules.clashes import ColonialClash, Column, clash_test, fight_clash
from games.gunboat.war.rules.major_wars import Belligerent, War, fight_major_war, major_war_test
from games.gunboat.war.rules.sea_battles import fight_sea_battle, sea_battle_test
from mapboard.rules.kinds import ForceKind


def forces(**counts):
    return {ForceKind(kind): count for kind, count in counts.items()}


@pytest.mark.parametrize(
    ("own", "enemy", "factor"), [(3, 5, 0), (3, 6, -1), (3, 8, -1), (3, 9, -2), (1, 20, -2), (0, 1, -2), (0, 0, 0)]
)
def test_odds_are_not_rounded_and_do_not_add_up(own, enemy, factor):
    assert outnumbered(own, enemy).value == factor


def test_rivals_clash_in_the_congo():
    clash = ColonialClash(Column(forces(expedition=2, cruiser=1)), Column(forces(expedition=2)), coastal=True)
    battle = fight_clash(clash, scripted([3, 4, 4, 2]))
    assert (battle.contest.winner, len(battle.contest.throws)) == (Side.A, 2)
    assert battle.losses == {"a": 0, "b": 1}


@pytest.mark.parametrize(("coastal", "bonus", "lost"), [(True, 11, 2), (False, 4, 1)])
def test_ships_join_a_clash_only_on_a_coast_and_fleets_are_not_strength(coastal, bonus, lost):
    landing = Column(forces(army=1, expedition=1, cruiser=3, warship=4), own_area=True)
    clash = ColonialClash(landing, Column(forces(expedition=4), cut_off=True), coastal)
    test = clash_test(clash)
    assert (bonus_of(test.a_modifiers), bonus_of(test.b_modifiers)) == (bonus, 2)
    assert fight_clash(clash, scripted([6, 1])).losses == {"a": 0, "b": lost}


def test_points_decide_the_odds_at_sea_but_units_the_losses():
    battle_fleet, cruisers = forces(dreadnought=1, warship=1), forces(cruiser=7)
    assert [str(each) for each in sea_battle_test(battle_fleet, cruisers).b_modifiers] == ["-1 Outnumbered 2 to 1"]
    assert fight_sea_battle(battle_fleet, cruisers, scripted([3, 3])).losses == {"a": 1, "b": 1}


def test_submarines_hinder_once_and_are_never_sunk():
    a, b = forces(warship=4), forces(warship=1, submarine=5)
    assert bonus_of(sea_battle_test(a, b).a_modifiers) == -1
    assert fight_sea_battle(a, b, scripted([6, 1])).losses == {"a": 0, "b": 1}


@pytest.mark.parametrize(
    ("face", "losses", "spoils"),
    [
        (1, (2, 3), (1, 1, 0)),
        (2, (2, 4), (2, 2, 0)),
        (3, (2, 4), (3, 2, 0)),
        (4, (2, 4), (4, 2, 0)),
        (5, (1, 5), (5, 3, 1)),
        (6, (1, 5), (5, 3, 1)),
    ],
)
def test_the_margin_sets_the_terms_of_a_major_war(face, losses, spoils):
    peace = fight_major_war(War(Belligerent(10, home=True), Belligerent(10)), scripted([face, 1]))
    assert peace.contest.margin == face
    assert (peace.losses[Side.A], peace.losses[Side.B]) == losses
    assert astuple(peace.terms)[2:] == spoils


def test_a_drawn_war_is_rolled_again_unless_a_draw_is_peace():
    a, b, dice = Belligerent(3, sea_control=True), Belligerent(3), [2, 3, 1, 4]
    assert fight_major_war(War(a, b), scripted(dice)).contest.winner is Side.B
    peace = fight_major_war(War(a, b, draw_is_peace=True), scripted(dice))
    assert (peace.contest.winner, peace.losses, peace.terms.indemnity) == (None, {"a": 0, "b": 0}, 0)


def test_a_war_without_armies_has_no_roll():
    with pytest.raises(RuleError, match="no roll"):
        major_war_test(War(Belligerent(0), Belligerent(0)))


@given(st.integers(1, 40), st.integers(1, 40), st.tuples(st.integers(1, 6), st.integers(1, 6)))
def test_a_loser_always_loses_something_and_nobody_more_than_they_had(a, b, throw):
    def dice():
        faces = chain(throw, cycle([6, 1, 1, 6]))
        return lambda die: next(faces)

    for result in (
        fight_clash(ColonialClash(Column(forces(expedition=a)), Column(forces(expedition=b))), dice()),
        fight_sea_battle(forces(cruiser=a), forces(warship=b), dice()),
        fight_major_war(War(Belligerent(a), Belligerent(b)), dice()),
    ):
        assert result.losses[result.contest.winner.other] >= 1
        assert 0 <= result.losses[Side.A] <= a
        assert 0 <= result.losses[Side.B] <= b
