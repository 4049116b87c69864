"""What a team's table and the hall display ask for is something that can be done, and is said once."""

import pytest

from engine.core.audience import Viewer
from engine.models import Role
from games.gunboat.orders.sheet import sheet_lines
from tests.games.gunboat.war_table import units
from tests.treaties.chancery import conclude, paper

pytestmark = pytest.mark.any_database


def test_a_revolt_asks_for_troops_only_until_some_are_sent(small):
    small.control.do("revolts.decree", area="cape", in_revolt=True)
    assert "Put it down" in small.britain.page()
    small.britain.do("revolts.suppress", area="cape", forces=units("britain", expedition=[2]))
    assert "is in revolt" not in small.britain.page()
    small.play_to("claims")
    assert "is in revolt" not in small.britain.page()


def test_a_revolt_does_not_ask_for_troops_that_could_not_be_ordered_in_time(small):
    small.control.do("revolts.decree", area="cape", in_revolt=True)
    for period, may_send in [("claims", False), ("planning", True), ("military", True), ("planning", False)]:
        small.play_to(period)
        page = small.britain.page()
        assert ("is in revolt" in page, "Put it down" in page) == (True, may_send), small.position


def test_a_declaration_with_no_forces_ticked_cannot_be_confirmed(small):
    small.control.do("causes.grant", holder="britain", against="france", why="An insult to the flag")
    terms = "terms?action=war.declare&enemy=france&area=north_france&post=head_of_state"
    unarmed = small.britain.page(terms)
    assert "must commit an army or a ship" in unarmed
    assert "Confirm" not in unarmed
    armed = small.britain.page(f"{terms}&forces=britain-army-1")
    assert "Confirm for" in armed
    assert "must commit" not in armed


def test_a_treaty_names_its_parties_when_it_awaits_a_signature_and_when_it_is_signed(table):
    key = table.france.do("treaties.draft", form="non_aggression", parties=["italy"])["treaty"]
    assert "<b>Non-Aggression Treaty</b> with France awaits your signature" in table.italy.page()
    for power in (table.france, table.italy):
        power.do("treaties.sign", treaty=key, post="head_of_government", revision=1)
    assert table.news[-1].startswith("Non-Aggression Treaty signed by France and Italy\n")
    assert "<b>Parties:</b> France and Italy." in table.italy.page("pack")


def test_a_pack_gives_a_treatys_terms_its_expiry_and_its_secrecy(table):
    key = conclude(table, "offensive", "france", "italy", target="japan", war_turn=2, turns=2, secret=True)
    written = table.italy.page("pack").partition(title := "Secret</span></h3>")[2].partition("</article>")[0]
    assert written.count("<li") == len(paper(table.italy, key)["articles"]) > 0
    assert f"turn {paper(table.italy, key)['last_turn']}. Only its parties and Control know of it." in written
    assert title not in table.spain.page("pack")


def test_the_hall_holds_the_map_for_claims_and_the_paper_for_events_unless_control_holds_another(small):
    for period, board in [("claims", "map"), ("wars", ""), ("events", "news")]:
        small.play_to(period)
        assert f'name="board" value="{board}" checked' in small.hall.page()
    small.control.do("hall.display", board="treaties")
    assert 'name="board" value="treaties" checked' in small.hall.page()


def test_two_causes_settled_at_once_make_one_story_and_two_entries(table):
    table.france.do("news.post", headline="France and Italy make up their quarrel", body="So we hope.")
    for holder, against in (("france", "italy"), ("italy", "france")):
        cause = table.control.do("causes.grant", holder=holder, against=against, why="Tunis")["cause"]
        for power in (table.france, table.italy):
            power.do("causes.settle", cause=cause)
    assert sum("make up their quarrel" in item for item in table.news) == 2
    assert sum("have settled their quarrel" in item for item in table.news) == 1
    assert sum("have settled their quarrel" in line for line in table.hall.journal) == 2


def test_a_sheet_shows_an_outcome_only_where_it_says_more_than_the_order(small):
    small.given(cash={"britain": 20})
    small.britain.do("investments.place", area="egypt")
    small.britain.do("forces.buy", kind="expedition", area="england")
    small.play_to("time_out")
    bought, invested = sheet_lines(Viewer(small.state, Role.TEAM, "britain"), 1)
    assert (invested.order.outcome, invested.remark) == ("Britain invests in Egypt.", "")
    assert bought.remark.startswith("Britain raises the ")


def test_after_the_last_turn_the_desk_leads_to_the_debrief(small):
    small.control.do("clock.turns", last_turn=1)
    small.play_to("planning")
    assert "Hold the debrief" not in small.control.page()
    small.control.do("clock.next")
    assert '<a class="button primary" href="debrief">Hold the debrief</a>' in small.control.page()
