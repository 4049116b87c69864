import pytest

from engine.refusals import Refusal
from games.gunboat.selectors.relations import calls_to_arms, has_cause, may_declare, warning_for_war
from games.gunboat.services.causes import act_on_cause, flag_unanswered, go_to_war, record_peace
from tests.treaties.chancery import asked, conclude, grant, happens, paper, quarrels, rulings


def called(table, team, enemy, *, attacked):
    return [ally.code for ally, _ in asked(table, calls_to_arms, team, enemy, attacked=attacked)]


def test_what_becomes_of_a_cause(table):
    table.given(held={"tibet": ("spain", "protectorate")}, involved={"tibet": ["belgium"]})
    table.play_to("works")
    table.spain.do("colonies.expel", area="tibet", guest="belgium")
    assert quarrels(table) == [("belgium", "spain", "eviction")]
    grant(table, "belgium", "spain")
    grant(table, "germany", "spain")
    settled, waived, revoked, one_sided = (
        grant(table, each, "spain") for each in ("france", "italy", "japan", "russia")
    )

    table.spain.do("causes.settle", cause=settled)
    with pytest.raises(Refusal, match="already recorded"):
        table.spain.do("causes.settle", cause=settled)
    with pytest.raises(Refusal, match="between France and Spain"):
        table.italy.do("causes.settle", cause=settled)
    table.france.do("causes.settle", cause=settled)
    table.russia.do("causes.settle", cause=one_sided)
    assert "Treaty of Friendship" not in table.control.page("panel?at=causes-to-grade")
    conclude(table, "friendship", "italy", "spain")
    assert "Treaty of Friendship" in table.control.page("panel?at=causes-to-grade")
    table.control.do("causes.waive", cause=waived)
    table.control.do("causes.revoke", cause=revoked)
    happens(table, act_on_cause, "germany", "spain")

    table.play_to("time_out")
    grant(table, "ottoman", "spain")
    assert not asked(table, has_cause, "belgium", "spain", turn=2)
    table.play_to("teams")
    supports = [table.players[code].support for code in ("belgium", "russia", "germany", "france", "italy", "japan")]
    assert supports == [4, 4, 5, 5, 5, 5]
    assert (quarrels(table), table.ottoman.support) == ([("ottoman", "spain", "umpire")], 5)
    table.play_to("teams")
    assert (quarrels(table), table.ottoman.support) == ([], 4)


def test_a_war_from_its_grade_to_its_peace(table):
    conclude(table, "defensive", "italy", "spain", "japan")
    conclude(table, "defensive", "italy", "ottoman", target="germany")
    conclude(table, "defensive", "france", "netherlands")
    conclude(table, "non_aggression", "france", "italy", "spain")
    table.play_to("military")
    assert not asked(table, may_declare, "france", "italy")
    grant(table, "france", "italy", "poor")
    grant(table, "france", "italy", "strong", why="A consul is in prison")
    assert asked(table, warning_for_war, "france", "italy") == (
        "Your cause is graded Strong: +3 Domestic Support on declaring."
    )

    for _ in range(2):
        happens(table, go_to_war, "france", "italy")
    assert (table.france.support, rulings(table)) == (8, [])
    assert called(table, "italy", "france", attacked=True) == ["japan", "spain"]
    assert called(table, "france", "italy", attacked=False) == []
    assert not asked(table, may_declare, "ottoman", "france")

    table.play_to("reaction")
    assert asked(table, may_declare, "spain", "france")
    assert "probably break the Non-Aggression Treaty" in asked(table, warning_for_war, "spain", "france")
    happens(table, go_to_war, "spain", "france")
    assert called(table, "france", "spain", attacked=True) == []
    happens(table, flag_unanswered, "japan", "italy", "france")
    assert [question.split(".")[0] for question in rulings(table)] == [
        "Spain has declared war on France",
        "Japan did not join Italy against France",
    ]

    happens(table, record_peace, (["france"], ["italy", "spain"]), "Italy pays £2M")
    peace = table.hall.sees["treaties"][0]
    assert (peace["form"], peace["last_turn"], peace["articles"][0]) == ("peace", 3, "Italy pays £2M.")
    assert quarrels(table) == []
    table.play_to("income")
    assert [table.players[code].support for code in ("italy", "spain", "japan")] == [5, 5, 5]
    grant(table, "italy", "france")
    grant(table, "italy", "spain")
    assert "break the Peace" in asked(table, warning_for_war, "italy", "france")
    assert "Peace" not in asked(table, warning_for_war, "italy", "spain")


@pytest.mark.parametrize("order", [1, -1])
def test_declarations_at_one_lock_come_out_the_same_in_any_order(table, order):
    conclude(table, "neutrality", "france", "italy", target="germany")
    conclude(table, "defensive", "germany", "spain")
    declarations = [("france", "germany"), ("germany", "france"), ("italy", "france")]
    for team, enemy in declarations:
        grant(table, team, enemy, "poor")
    for team, enemy in declarations[::order]:
        happens(table, go_to_war, team, enemy)
    assert [table.players[team].support for team, _ in declarations] == [2, 2, 2]
    assert called(table, "germany", "france", attacked=True) == []
    (ruling,) = rulings(table)
    assert ruling.startswith("Italy has declared war on France. Does that break the Treaty of Neutrality")


def test_a_secret_alliance_is_published_when_it_is_invoked(table):
    key = conclude(table, "offensive", "france", "japan", target="spain", war_turn=1, secret=True)
    assert "secret Offensive Alliance between France and Japan" in table.matters[-1].text
    assert not asked(table, may_declare, "japan", "spain")
    grant(table, "france", "spain")
    assert not asked(table, may_declare, "japan", "spain", turn=2)
    assert asked(table, warning_for_war, "japan", "spain") == "Declaring will make your secret alliance public."

    happens(table, go_to_war, "france", "spain")
    assert paper(table.spain, key) is None
    assert called(table, "france", "spain", attacked=False) == ["japan"]
    happens(table, go_to_war, "japan", "spain")
    assert paper(table.spain, key)["secret"] is False
    assert ("japan", "spain", "treaty_duty") in quarrels(table)


def test_breaking_a_secret_alliance_costs_nothing_until_it_is_published(table):
    key = conclude(table, "offensive", "france", "japan", target="spain", war_turn=1, secret=True)
    grant(table, "france", "spain")
    happens(table, go_to_war, "france", "spain")
    happens(table, flag_unanswered, "japan", "france", "spain")
    table.control.chooses("breach by Japan", "confirm")
    assert table.japan.support == 5
    assert ("france", "japan", "breach") not in quarrels(table)

    table.france.do("treaties.publish", treaty=key)
    assert table.japan.support == 3
    assert ("france", "japan", "breach") in quarrels(table)
    with pytest.raises(Refusal, match="already public"):
        table.control.do("treaties.leak", treaty=key)
