from fractions import Fraction

import pytest

from engine.rules.dice import D6, D10, DiceError, Modifier, Opposed, Side, Threshold, itemise, scripted


@pytest.mark.parametrize("target", range(11))
def test_a_d10_runs_from_nought_to_nine(target):
    assert Threshold(D10, target).odds == Fraction(10 - target, 10)


def test_no_face_succeeds_or_fails_by_itself():
    assert Threshold(D10, 3, (Modifier("Guns", 3),)).judge(0).success
    assert not Threshold(D10, 8, (Modifier("Fever", -2),)).judge(9).success


def test_a_bonus_hinders_a_roll_under():
    test = Threshold(D10, 4, (Modifier("Garrison", 2),), roll_under=True)
    assert [face for face in D10.faces if test.judge(face).success] == [0, 1, 2]
    assert test.odds == Fraction(3, 10)


def test_factors_that_make_no_difference_are_left_out():
    assert [str(each) for each in itemise(Modifier("Guns", 1), Modifier("Flags", 0))] == ["+1 Guns"]


def test_a_typed_ten_asks_whether_nought_was_meant():
    with pytest.raises(DiceError, match=r"0 to 9, not 10\. Was 0 meant"):
        scripted([10])(D10)


def test_running_out_of_dice_says_so():
    with pytest.raises(DiceError, match="Too few dice"):
        Opposed(D6).roll(scripted([3, 3, 5]))


def test_a_draw_is_rolled_again_by_both_sides():
    contest = Opposed(D6, (Modifier("Guns", 2),)).roll(scripted([3, 5, 1, 6]))
    assert contest.throws == ((3, 5), (1, 6))
    assert (contest.winner, contest.margin) == (Side.B, 3)


@pytest.mark.parametrize(("edge", "percent"), [(0, 50), (1, 68), (2, 81), (3, 91), (4, 97), (5, 100)])
def test_the_odds_of_an_opposed_roll_leave_out_draws(edge, percent):
    test = Opposed(D6, (Modifier("Edge", edge),))
    assert round(test.odds * 100) == percent
    assert test.odds + test.odds_for(Side.B) == 1


def test_where_draws_stand_nobody_wins_one():
    test = Opposed(D6, draws_stand=True)
    assert test.roll(scripted([4, 4])).winner is None
    assert test.odds == Fraction(15, 36)
