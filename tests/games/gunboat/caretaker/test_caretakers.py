import logging
import re

import pytest
from django.db import transaction

from engine.core.acts import LockedGame
from engine.core.caretaker import ACTOR, NAME
from engine.core.gateway import perform_within
from engine.models import Choice, Entry, Matter, NewsItem, Order, Record, Role, Seat
from engine.simulation.self_play import play_game
from engine.store.transactions import writing
from finance.models import Proforma
from games.gunboat.gametype import GUNBOAT
from mapboard.models import Area, Site, SiteSurvey
from mapboard.selectors.survey import knows
from treaties.models import Cause, Treaty
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun

pytestmark = pytest.mark.any_database


def deeds(table, team, since=0):
    entries = Entry.objects.filter(game=table.game, actor=ACTOR, team=team, number__gt=since).order_by("number")
    return list(entries.values_list("action", "input"))


def actions(table, team):
    return [action for action, _ in deeds(table, team)]


def misworded(texts):
    """Those with a name that lacks its article after a preposition, or a sentence that opens with a small "the"."""
    names = "Netherlands|United States|Ottoman Empire|Congo|Philippines"
    fault = re.compile(rf"\b(of|on|in|to|by|with|against|over|for) ({names})|(^|\. )the |\b[Tt]he [Tt]he ")
    return [text for text in texts if fault.search(text)]


@pytest.mark.long
def test_thirteen_caretakers_play_ten_turns(db, caplog):
    caplog.set_level(logging.DEBUG, "engine.pace.caretakers")
    played = play_game(GUNBOAT, GUNBOAT.read_scenario("gunboat-1876"), seed=1)
    assert (played.turns, played.faults) == (10, [])
    assert [record.getMessage() for record in caplog.records if "was refused" in record.msg] == []
    assert not Matter.objects.filter(text__contains="was not done")
    # The rarest orders need five games between them, which benchmarks/simulation.py plays.
    assert {kind.lock for kind in GUNBOAT.orders if kind.name in played.actions} == set("ABCD")
    assert {"works.build", "war.declare", "revolts.suppress", "treaties.sign", "choices.decide"} <= set(played.actions)
    assert played.measures[5]["claimed"]["Africa"] > played.measures[0]["scenario"]["regions"]["Africa"] / 2

    assert (
        sum(turn["revolts"] for turn in played.measures)
        == NewsItem.objects.filter(headline__startswith="Revolt in").count()
        > 0
    )
    assert sum(turn["wars"] for turn in played.measures) >= 2

    assert misworded(Record.objects.values_list("text", flat=True)) == []
    assert misworded(text for item in NewsItem.objects.all() for text in (item.headline, item.body)) == []
    assert misworded(text for choice in Choice.objects.all() for text in (choice.title, choice.question)) == []

    page = render_report(SimulationRun(GUNBOAT, "gunboat-1876", games=1, seed=1), [played])
    assert "Most of Africa is claimed by 1900" in page
    assert "Switzerland" in page.partition("Areas that nobody wants")[2]
    assert "/static/" not in page


def change_all_that_is_hidden_from(table, code):
    state = table.state
    team = state.teams[code]
    unknown = [area.id for area in state.rows(Area) if not area.is_sea and not knows(state, area, team)]
    assert Area._base_manager.filter(id__in=unknown).update(base=40, maximum=50, political=0, defence=0)
    table.given(cash=dict.fromkeys(("britain", "russia", "italy", "belgium", "portugal"), 30))
    Order._base_manager.exclude(team=team).filter(status=Order.Status.SAVED).update(status=Order.Status.WITHDRAWN)
    Site._base_manager.exclude(passage__in=state.query(SiteSurvey, team=team).values("passage")).update(suitable=False)
    Cause._base_manager.exclude(holder=team).update(grade="strong")
    Treaty._base_manager.filter(secret=True).update(stage=Treaty.Stage.DROPPED)


def what_it_would_do(table, code, *, hidden_changed):
    """In a copy of the game, which is then thrown away."""
    with transaction.atomic():
        if hidden_changed:
            change_all_that_is_hidden_from(table, code)
        head = table.state.game.head
        table.control.do("caretakers.start", teams=[code])
        done = deeds(table, code, head)
        transaction.set_rollback(True)
    return done


def test_no_secret_changes_what_a_caretaker_does(table):
    watched, others = ["france", "germany"], ["britain", "russia", "italy", "portugal"]
    table.given(cash=dict.fromkeys(watched, 40), forces=[("germany", "army", "prussia")] * 5)
    plot = table.russia.do(
        "treaties.draft", form="offensive", parties=["italy"], target="germany", war_turn=2, secret=True
    )
    for plotter in (table.russia, table.italy):
        plotter.do("treaties.sign", treaty=plot["treaty"], post="head_of_state")
    for holder, against in (("germany", "russia"), ("italy", "france"), ("france", "belgium")):
        table.control.do("causes.grant", holder=holder, against=against, why="An incident")
    table.control.do("caretakers.start", teams=others, temperament="bold")
    seen = set()
    for period in ("income", "investment", "military", "reaction", "income"):
        if table.position[1] != period:
            table.play_to(period)
        for code in watched:
            done = what_it_would_do(table, code, hidden_changed=False)
            assert done == what_it_would_do(table, code, hidden_changed=True)
            seen |= {action for action, _ in done}
        table.control.do("caretakers.start", teams=watched)
        table.control.do("caretakers.stop", teams=watched)
    assert {"agents.send", "investments.place", "claims.possession", "war.declare", "forces.buy"} <= seen


def test_it_takes_over_in_mid_step_and_never_orders_twice(table):
    table.france.do("agents.send", area="congo")
    table.control.do("caretakers.start", teams=["france"])
    sheet = [order.summary for order in table.france.orders]
    assert sheet[0] == "Send an Agent to the Congo"
    assert len(sheet) > 1
    assert sum(order.cost for order in table.france.orders) <= table.france.cash
    table.control.do("clock.start")
    table.control.do("caretakers.stop", teams=["france"])
    table.play_to("claims")
    assert [order.summary for order in table.france.orders] == sheet


def test_it_answers_drafts_invitations_and_offers_at_once(table):
    table.control.do("caretakers.start", teams=["italy", "britain"])

    def propose(form, **terms):
        key = table.france.do("treaties.draft", form=form, parties=["italy"], **terms)["treaty"]
        if Treaty.objects.get(key=key).is_draft:
            table.france.do("treaties.sign", treaty=key, post="head_of_state")
        return Treaty.objects.get(key=key).stage

    assert propose("non_aggression") == "signed"
    assert propose("claim", claims=["france:tunis"]) == "dropped"
    assert propose("claim", claims=["france:tunis", "italy:eritrea"]) == "signed"
    table.france.do("meetings.call", kind="summit", invited=["italy"])
    assert actions(table, "italy")[-1] == "meetings.answer"
    table.belgium.do("ships.commission", builder="britain", kind="cruiser", price=1)
    table.belgium.do("ships.commission", builder="britain", kind="cruiser", price=3)
    assert actions(table, "britain")[-2:] == ["ships.call_off", "ships.build"]


def test_it_withdraws_a_proposal_that_has_waited_a_turn_but_no_draft_that_players_wrote(small):
    small.play_to("planning")
    theirs = small.france.do("treaties.draft", form="friendship", parties=["britain", "japan"])["treaty"]
    small.control.do("caretakers.start", teams=["britain"], peaceful=True)
    with writing(small.game.id) as state:
        seat = Seat(game=state.game, slug=ACTOR, name=NAME, role=Role.TEAM, team="britain")
        proposal = {"form": "non_aggression", "parties": ["portugal"]}
        own = perform_within(LockedGame(state, small.now), seat, "treaties.draft", proposal)["treaty"]
    for period, stage in (("wars", "draft"), ("planning", "dropped")):
        small.play_to(period)
        assert [Treaty.objects.get(key=key).stage for key in (own, theirs)] == [stage, "draft"]


@pytest.mark.parametrize("peaceful", [False, True])
def test_only_a_peaceful_caretaker_keeps_out_of_war(table, peaceful):
    """Germany has cause and is sworn to attack. Britain is bound to defend both Belgium and Portugal."""
    table.given(cash={"germany": 20, "britain": 20}, forces=[("germany", "army", "prussia")] * 2)
    plot = table.germany.do("treaties.draft", form="offensive", parties=["italy"], target="belgium", war_turn=1)
    for plotter in (table.germany, table.italy):
        plotter.do("treaties.sign", treaty=plot["treaty"], post="head_of_state")
    table.control.do("causes.grant", holder="germany", against="belgium", why="An incident")
    table.control.do("causes.grant", holder="spain", against="portugal", why="Another")
    table.play_to("military")
    table.spain.do("war.declare", enemy="portugal", area="portugal", forces=["spain-army-1"], post="head_of_state")
    table.control.do("caretakers.start", teams=["germany", "britain"], peaceful=peaceful)
    table.play_to("reaction")
    assert ("war.declare" in actions(table, "germany")) != peaceful
    assert ("war.join" in actions(table, "britain")) != peaceful
    answers = [call.answer for call in Choice.objects.filter(team__code="britain", kind="war.call")]
    assert answers == ([["refuse"]] if peaceful else [["march"], ["march"]])


def test_it_disbands_its_way_out_of_debt(table):
    table.given(forces=[("spain", "warship", "west_med")] * 4)
    table.control.do("caretakers.start", teams=["spain"])
    assert table.spain.cash < 0
    table.play_to("income")
    assert table.spain.cash >= 0
    assert {given["force"].split("-")[1] for action, given in deeds(table, "spain") if "disband" in action} >= {
        "warship"
    }


def test_it_cuts_its_forces_before_their_upkeep_falls_due(table):
    table.control.do("caretakers.start", teams=["italy"])
    table.play_to("wars")
    table.given(held={"north_italy": ("france", "possession")})
    table.play_to("income")
    assert Proforma.objects.get(team__code="italy", turn=2).net > 0


@pytest.mark.parametrize("umpired", [True, False])
def test_controls_prompts_are_answered_only_where_there_is_no_umpire(table, umpired):
    table.given(cash={"belgium": -30})
    table.control.do("clock.pace", timed=True, umpired=umpired)
    table.control.do("caretakers.start", teams=["japan"])
    table.play_to("works")
    assert [choice.title for choice in table.control.choices] == (["Belgium is in debt"] if umpired else [])
    assert bool(table.belgium.choices) != umpired
