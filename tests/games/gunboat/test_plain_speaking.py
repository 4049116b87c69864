"""The pages say what a player in a hurry would otherwise have to work out."""

import pytest

from engine.matters.selectors import answer_alerts
from engine.models import Matter
from engine.refusals import Refusal
from games.gunboat.packs.cast import new_offices
from games.gunboat.scenario.reader import read_scenario
from tests.table import Table
from tests.waivers import breaks


def test_a_team_short_of_cash_is_told_of_its_unclaimed_income_only_until_it_is_paid(table):
    with pytest.raises(Refusal, match=r"holds £0M\. Submit the proforma"):
        table.spain.do("finance.transfer", to="italy", amount=1)
    with breaks("income.no_proforma"):
        table.spain.do("forces.disband", force="spain-army-1")
    table.spain.do("proforma.submit")
    with pytest.raises(Refusal, match=r"holds £4M\.$"):
        table.spain.do("finance.transfer", to="italy", amount=5)


def test_the_journal_prices_only_an_order_that_costs_something(table):
    table.spain.do("revolts.inspire", area="congo")
    assert table.spain.journal[-1] == "Spain orders: Stir up a revolt in the Congo."
    table.france.do("investments.place", area="tunis")
    assert table.france.journal[-1] == "France orders: Invest in Tunis (£3M)."


def test_an_invasion_is_named_to_whoever_may_oppose_it_and_its_die_is_added_up(table):
    table.france.do("claims.possession", area="tunis", forces=["france-expedition-1"])
    table.play_to("reaction")
    assert "You may oppose the invasion of Tunis" in table.italy.page()
    assert "You may oppose" not in table.spain.page()
    table.play_to("claims")
    table.control.do("claims.roll", team="france", area="tunis", dice=[4])
    assert "1 Expeditionary Force +1. A roll of 4 makes 5." in table.france.page()


def test_nobody_is_awaited_or_visited_at_a_caretakers_table(db):
    table = Table(read_scenario("gunboat-1876"))
    table.control.do("caretakers.start", teams=["ottoman"])
    assert table.control.page("people").count(">Caretaker<") == 1
    table.play_to("wars")
    titles = [choice.title for choice in table.control.choices]
    assert {"A death in the Ottoman Empire", "Send the Reaper to Italy"} <= set(titles)


def test_only_a_player_whom_a_shuffle_has_moved_is_told_of_their_new_offices(table):
    table.control.do("cast.load", cast="Ann, Britain, Prime Minister\nBob, Britain, Treasury\nCy, Spain")
    ann, cy = table.players["britain-ann"], table.players["spain-cy"]
    table.play_to("works")
    assert "Your offices have changed" not in ann.page()
    table.control.do("shuffles.call", team="britain", reason="A scandal")
    table.britain.do("shuffles.amend", at_once=True)
    assert "Your offices have changed. You are now " in ann.page()
    assert "Chancellor of the Exchequer" in ann.page().partition("You are now ")[2].partition("</p>")[0]
    assert "Your offices have changed" not in cy.page() + table.britain.page()


def test_a_player_who_is_shuffled_back_to_earlier_offices_is_told_afresh(table):
    table.control.do("cast.load", cast="Ann, Britain, Prime Minister\nBob, Britain, Treasury")
    told = []
    for _ in range(4):
        table.play_to("works")
        table.control.do("shuffles.call", team="britain", reason="A scandal")
        table.britain.do("shuffles.amend", at_once=True)
        told += new_offices(table.players["britain-ann"].viewer)
    assert len({text for _, text in told}) < len({key for key, _ in told}) == 4


def test_an_answer_from_control_reaches_whoever_asked_on_any_page(table):
    table.control.do("cast.load", cast="Ann, Britain\nBob, Britain")
    ann, bob = table.players["britain-ann"], table.players["britain-bob"]
    ann.do("control.ask", question="May I defect?")
    assert "Control answers" not in ann.page("map")
    table.control.do("control.answer", matter=str(Matter.objects.get().id), answer="Not yet.")
    assert "Control answers: Not yet. You asked: May I defect?" in ann.page("map")
    assert "Not yet." not in bob.page("map") + table.britain.page("map")
    ann.do("control.ask", question="May we all?", share=True)
    table.control.do("control.answer", matter=str(table.matters[0].id), answer="No.")
    assert "Control answers your table: No." in bob.page("map")


def test_an_answer_is_news_however_late_it_comes_and_although_its_words_were_used_before(small):
    def answered(matter):
        small.control.do("control.answer", matter=str(matter.id), answer="No.")
        return dict(answer_alerts(small.japan.viewer))

    for _ in range(2):
        small.japan.do("control.ask", question="May we?")
    first = answered(small.matters[0])
    for _ in range(2):
        small.play_to("income")
    second = answered(small.matters[0])
    assert [*first.values()] == [*second.values()] == ["Control answers: No. You asked: May we?"]
    assert first.keys() != second.keys()
