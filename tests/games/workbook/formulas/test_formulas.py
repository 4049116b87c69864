import json
import random
import re
from fractions import Fraction
from itertools import product

import pytest

from engine.rules.questions import answer_lines
from games.workbook.formulas.parsing import FormulaError, FormulaText
from games.workbook.formulas.questions import RULES
from tests.games.workbook.workbooks import FORMULAS, game, try_anything, value


def resolve(formula, **more):
    (answer,) = answer_lines([json.dumps({"rule": "workbook.formula", "formula": formula, **more}).encode()], RULES)
    return answer


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=1 + 2 * 3", "7"),
        ("-7 / 2", "-7/2"),
        ("10 - 3 - 2", "5"),
        ("2 * -3 - -+-1", "-7"),
        ("0.1 + .2 = 0.3", "1"),
        ("(2 > 1) + (2 >= 2) + (1 <> 1)", "2"),
        ('1 + 2 & "a""b" = "3A""B"', "1"),
        ("round(2.5) & ROUND(-2.5) & Floor(-0.5) & CEILING(0.1)", "3-3-11"),
        ("MOD(-1, 3) + ABS(-2) + MIN(3, 1, 2) + MAX(0)", "5"),
        ("IF(0, 1 / 0, 4) + IF(0, 1) + AND(0, 1 / 0) + OR(0, TRUE)", "5"),
        ("IF(2 ≥ 1, “yes”, “no”)", "yes"),
        ("+".join(["1"] * 500), "500"),
    ],
)
def test_a_formula_is_worked_out_as_a_spreadsheet_would_but_exactly(formula, expected):
    assert resolve(formula)["value"] == expected


@pytest.mark.parametrize(
    "formula",
    [
        "D(3, 4) >= 8",
        "HITS(3, 4, 3) >= 2",
        "MAX(D(1, 4), D(1, 4), D(1, 4)) = 3",
        "IF(D(1, 4) > 2, D(2, 4), -D(1, 4)) > 3",
        "OR(D(1, 4) = 1, AND(D(1, 4) > 1, D(1, 4) < 3), 0)",
        "HITS(CEILING(D(1, 4) / 2), 4, 2.5) = 1",
        "D(0, 4) + D(1, 4) = 2",
        "HITS(2, 4, 9) + HITS(1, 4, 0) = 1",
    ],
)
def test_the_odds_are_those_of_throwing_every_case(formula):
    wins = sum(int(resolve(formula, dice=faces)["value"]) for faces in product(range(1, 5), repeat=3))
    assert Fraction(resolve(formula)["odds"]) == Fraction(wins, 64)


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        ("1 + 6 / (2 - 2)", "divides by zero. Here: 1 + «6 / (2 - 2»"),
        ("D(1, 6)", "needs dice"),
        ("(" * 21 + "1" + ")" * 21, "limit of 20"),
        ("1" + "+1" * 500, "limit of 1,000 characters"),
        ("*".join(["99999999"] * 4), "limit of 30 digits"),
        ("D(101, 6) > 1", "limit of 100"),
        ("D(1, 1001) > 1", "limit of 1,000"),
        ("D(100, 1000) > 1", "limit of 600"),
        ("D(1, 1000) * D(1, 1000) > 1", "limit of 200,000 steps"),
        ("__import__(1)", "no function"),
    ],
)
def test_what_cannot_be_worked_out_says_why(formula, complaint):
    assert complaint in resolve(formula)["error"]


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        ("1 + team.glod", "Did you mean gold? Here: 1 + team.«glod»"),
        ("gold", "as in team.gold"),
        ("echo.gold", "a track of nation"),
        ('team.gold + "a"', 'This is text, and a number is needed. Here: team.gold + «"a"»'),
        ("CUONT(teams)", "Did you mean COUNT?"),
        ("ROUND(1, 2)", "ROUND(number)"),
        ("nation + 1", "is a set"),
        ("team = hill", "never the same"),
        ("HAS(laser, team)", "a team or a player"),
        ("LOOKUP(pay, 1)", "has rows"),
        ("each.gold", "only inside COUNT"),
        ("1 + * 2", "1 + «*» 2"),
    ],
)
def test_a_mistake_is_marked_where_it_stands(formula, complaint):
    assert complaint in str(try_anything(formula).errors[0])


def test_names_reach_the_whole_position():
    sandbox = game()
    expected = {
        "SUM(places, each.ore, each.holder = team)": "2",
        "SUM(teams, each.gold) + turn": "11",
        "HIGHEST(places, each.ore) - LOWEST(places, each.ore, each.ore > 9)": "4",
        "HAS(team, army) & HAS(team, card) & HAS(blue, card)": "101",
        "NEXT_TO(vale, hill) & NEXT_TO(isle, hill)": "10",
        "LOOKUP(pay, team, -1) & LOOKUP(pay, red, 3) & LOOKUP(pay, blue, 3)": "12.57",
        'plan.holder & "/" & vale.holder & "/" & spy.team': "Blue/nobody/Red",
        "COUNT(roles, each = chief) + team.chief.purse + COUNT(army, each.at = isle)": "5",
    }
    assert {formula: value(sandbox, formula, "red") for formula in expected} == expected


def test_a_working_is_for_those_who_may_see_all_of_it():
    sandbox = game()
    own = sandbox.try_formula("team.gold + COUNT(card, each.holder = team)", "blue")
    assert own.may_check == {"control", "blue", "blue-chief"}
    assert own.working[0] == ("Gold (Blue)", "5")
    assert sandbox.try_formula("team.gold + doom", "blue").may_check == {"control"}
    assert sandbox.try_formula("COUNT(moles)").may_check == {"control", "red-spy"}
    assert "hall" in sandbox.try_formula("red.fame + hill.ore").may_check
    assert sandbox.try_formula("COUNT(nation, D(1, 6) <= each.size) = 2").odds == Fraction(1, 6)


def test_a_formula_reads_as_english():
    assert try_anything("AND(team.gold + 2 * doom <= 5, D(2, 6) > COUNT(nation))").english == (
        "the team’s Gold plus (2 times Doom) is at most 5 and a roll of 2d6 is more than (the number of nations)"
    )


@pytest.mark.parametrize("words", ['It is {"high}', 'It is {river"}'])
def test_a_quotation_that_is_left_open_does_not_close_a_brace(words):
    with pytest.raises(FormulaError, match="This brace has no partner"):
        FormulaText(words).parts  # noqa: B018


def test_no_text_upsets_the_parser_the_checker_or_the_evaluator():
    chance = random.Random(1)
    pieces = [re.findall(r'"[^"]*"|[\w.]+|\S', formula) for formula in FORMULAS]
    every = [*(piece for each in pieces for piece in each), "\0", "é", '"', "1e9", "{", "nobody", "0", "army", "İ"]
    worked = 0
    for _ in range(1_200):
        tokens = list(chance.choice(pieces))
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(tokens))
            alike = [piece for piece in every if piece[0].isalnum() == tokens[at][0].isalnum()]
            tokens[at : at + chance.choice([0, 1, 1, 1])] = [chance.choice(alike)]
        worked += not try_anything(" ".join(tokens)).errors
    assert worked > 25
