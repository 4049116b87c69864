import shutil
from collections import Counter
from itertools import islice

import pytest

from engine.rules.dice import Side, scripted
from engine.tables.problems import ScenarioError
from games.relations.rules.matrix import Matrix, Suit, cards_from, deal, opening_matrix
from games.relations.rules.wars import Doubt, Season, Sides, line_ups, outbreaks, peace_level
from games.relations.scenario import SHELF, read_scenario

A, B, C, D = range(4)


def test_levels_open_on_an_average_die():
    assert opening_matrix(4, scripted([1, 2, 3, 4, 5, 6])).figures == "233445"


def test_a_pair_at_war_gets_no_card_and_no_level_leaves_the_scale():
    matrix, drawn = deal(Matrix(3, "706"), iter([Suit.HEART, Suit.SPADE]))
    assert (matrix.figures, drawn) == ("707", [None, Suit.HEART, Suit.SPADE])


def test_a_pack_holds_thirteen_of_a_suit_unless_cards_are_put_back():
    def first_104(independent):
        return Counter(islice(cards_from(lambda size, pack: range(size), independent=independent), 104))

    assert first_104(False) == dict.fromkeys(Suit, 26)
    assert first_104(True) == {Suit.SPADE: 104}


def test_an_allys_ally_is_not_drawn_in_and_a_friend_of_both_mediates():
    (line_up,) = line_ups(Matrix(4, "714441"), [Sides((A,), (B,))])
    assert (line_up.joiners, line_up.mediators) == ({C: Side.A}, [])
    (line_up,) = line_ups(Matrix(4, "714244"), [Sides((A,), (B,))])
    assert (line_up.joiners, line_up.mediators) == ({}, [C])


def test_a_country_drawn_both_with_and_against_another_is_in_doubt():
    # C would join A against B, and is itself at war with D, who would join A too.
    matrix = Matrix(4, "711447")
    first, second = line_ups(matrix, outbreaks(matrix, []))
    assert first.doubts == [Doubt(C, Side.A, D, False), Doubt(D, Side.A, C, False)]
    assert (first.joiners, second.mediators) == ({}, [A])


def test_a_score_is_brought_within_the_scale_only_at_the_end():
    assert Season(2, 1, Suit.HEART).result == 7
    assert peace_level(Season(9, 0, Suit.CLUB), Season(0, 9, Suit.SPADE)) == 0


def test_a_scenario_reports_every_problem_at_once(tmp_path):
    folder = shutil.copytree(SHELF.folder / SHELF.main, tmp_path / "mine")
    (folder / "countries.csv").write_text("Name\nRome\nCarthage\nROME\n")
    (folder / "levels.csv").write_text("country;other;level\nRome;Cartage;3\nRome;Rome;3\nCarthage;Rome;8\n")
    with pytest.raises(ScenarioError) as raised:
        read_scenario(str(folder))
    assert [str(problem) for problem in raised.value.problems] == [
        "countries, row 4, column name: This repeats row 2. Keep one of the two.",
        "levels, row 2, column other: Cartage: did you mean Carthage?",
        "levels, row 3, column other: A country has no level with itself.",
        "levels, row 4, column level: 8 is out of range. It must be from 0 to 7.",
    ]
