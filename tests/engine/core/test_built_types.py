"""A game type that builds each game's orders, and their forms, from that game's rulebook."""

from dataclasses import replace

import pytest

from engine.core import gametype
from engine.core.caretaker import Caretaker
from engine.core.feature import PLAYERS, Feature, OrderKind, Page, Panel, Quote, Step
from engine.core.forms import OrderForm, Whole
from engine.core.game_type_checks import slips_in
from engine.core.gametype import GameType, Opening
from engine.core.registry import game_type_of, game_types
from engine.core.simulation_report import SimulationReport
from engine.core.verify import problems_of
from engine.live.renderer import Renderer
from engine.models import Game, NewsItem, Role, Team
from engine.news import services as news
from engine.orders.actions import action_for
from engine.orders.services import carry_out_orders
from engine.refusals import Invalid, NotFound, TooLate
from engine.simulation.self_play import play_game
from engine.standard import PLAY_FEATURES
from engine.timetable import Period, Timetable
from tests.engine.likeness import archive_of, likeness, load
from tests.table import Table
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun

RULEBOOKS = {"flood": {"orders": {"dyke": {"height": 3}}}, "siege": {"orders": {"sap": {"yards": 9, "men": 2}}}}


def opening(name):
    def lay_out(act):
        Team.objects.create(code="upton", name="Upton", colour="#000000")

    periods = (Period(1, "council", "Council", 60, lock="A"), Period(2, "works", "Works", 60))
    return Opening(name, 2, Timetable(periods), RULEBOOKS[name], lay_out)


def order_kind(key, most):
    def quote(sheet, **values):
        return Quote(f"{key} {' '.join(map(str, values.values()))}", 0)

    def carry_out(act, order, **values):
        news.bulletin(act, f"Done: {order.summary}", "")
        return "Done."

    form = type("Form", (OrderForm,), {name: Whole(1, limit) for name, limit in most.items()})
    return OrderKind(f"do.{key}", f"Order a {key}", form, "A", "works", quote, carry_out)


def build(listed, rulebook):
    kinds = tuple(order_kind(*each) for each in rulebook["orders"].items())

    def play(hand):
        for key, most in rulebook["orders"].items() if hand.viewer.state.period.key == "council" else ():
            hand.do(f"do.{key}", **most)

    own = Feature(
        orders=kinds,
        actions=tuple(map(action_for, kinds)),
        steps={"works": Step(begin=(carry_out_orders,))},
        panels=tuple(Panel(key, "engine/dice/rolls.html", lambda viewer: {}, PLAYERS) for key in rulebook["orders"]),
        lay_out=(lambda act, scenario: news.bulletin(act, f"Wanted: {', '.join(rulebook['orders'])}", ""),),
    )
    report = SimulationReport(lambda state, turn: {"orders": len(kinds)}, "simulation/report.html", lambda games: {})
    return replace(listed, features=[own], caretaker=Caretaker(play, lambda hand, choice: []), simulation_report=report)


@pytest.fixture
def town(db, monkeypatch):
    listed = GameType(
        key="town",
        name="Town",
        blurb="",
        stylesheet="engine/news/paper.css",
        scenarios=tuple(RULEBOOKS),
        read_scenario=opening,
        date=lambda state, turn: f"Year {turn}",
        describe=lambda viewer: {"teams": {}},
        features=PLAY_FEATURES,
        pages=(Page("", "engine/play.html", PLAYERS, "Table"),),
        from_rulebook=build,
    )
    monkeypatch.setitem(game_types(), "town", listed)
    return listed


def headlines(table):
    return [item.headline for item in table.state.rows(NewsItem)]


def offered(player):
    paths = player.api("get", "openapi.json").json()["paths"]
    return [path.removeprefix("/actions/") for path in paths if path.startswith("/actions/do.")]


def test_two_games_of_one_type_each_take_their_own_orders(town):
    flood, siege = (Table.of(town, opening(name)) for name in RULEBOOKS)
    assert (offered(flood.upton), offered(siege.upton)) == (["do.dyke"], ["do.sap"])
    with pytest.raises(NotFound):
        flood.upton.do("do.sap", yards=1, men=1)
    with pytest.raises(Invalid, match="from 1 to 3"):
        flood.upton.do("do.dyke", height=4)

    flood.upton.do("do.dyke", height=3)
    siege.upton.do("do.sap", yards=9, men=1)
    for table in (flood, siege):
        table.play_to("works")

    assert headlines(flood) == ["Wanted: dyke", "Done: dyke 3"]
    assert headlines(siege) == ["Wanted: sap", "Done: sap 1 9"]
    assert "Upton" in flood.upton.page()


def test_a_built_order_is_locked_exported_imported_rewound_and_verified(town):
    table = Table.of(town)
    table.upton.do("do.dyke", height=2)
    ordered = table.state.game.head
    table.play_to("works")
    with pytest.raises(TooLate):
        table.upton.do("do.dyke", height=1, turn=1)

    town.built.cache_clear()
    copy = Table.at(load(archive_of(table)).game)
    assert likeness(copy) == likeness(table)
    copy.control.do("journal.rewind", entry=ordered)
    copy.upton.do("do.dyke", height=1)
    copy.play_to("works")

    assert headlines(copy) == ["Wanted: dyke", "Done: dyke 2", "Done: dyke 1"]
    assert problems_of(copy.game.id) == problems_of(table.game.id) == []


def test_a_replaced_rulebook_reaches_the_writers_the_api_and_the_live_screens(town):
    table, wanted = Table.of(town), [(Role.TEAM, "upton", "dyke", None), (Role.TEAM, "upton", "sap", None)]
    renderer = Renderer(table.game.id)
    table.upton.do("orders.ready", ready=True)
    assert (list(renderer.run(wanted).panels), offered(table.upton)) == (wanted[:1], ["do.dyke"])

    Game.objects.filter(id=table.game.id).update(rulebook=RULEBOOKS["siege"])

    assert (list(renderer.run(wanted).panels), offered(table.upton)) == (wanted[1:], ["do.sap"])
    assert table.upton.do("do.sap", yards=1, men=1)["order"] == 1
    assert list(game_type_of(table.game).order_kinds) == ["do.dyke"]
    table.game.refresh_from_db()
    assert list(game_type_of(table.game).order_kinds) == ["do.sap"]


def test_equal_rulebooks_share_a_record_and_only_so_many_are_kept(town):
    def record(**most):
        return game_type_of(Game(type="town", rulebook={"orders": {"sap": most}}))

    first = record(yards=9, men=2)
    assert record(men=2, yards=9) is first
    for yards in range(gametype.MOST_BUILT):
        record(yards=yards + 1)
    assert record(yards=9, men=2) is not first


def test_a_simulation_plays_and_reports_the_built_record(town):
    played = play_game(town, opening("siege"), seed=1)

    assert (played.faults, played.measures) == ([], [{"orders": 1}] * 2)
    assert played.actions["do.sap"] == 2
    assert "Order a sap" in render_report(SimulationRun(town, "siege", 1, 1), [played])


def test_the_checks_judge_what_each_scenario_builds(town):
    def careless(listed, rulebook):
        return replace(build(listed, rulebook), steps={"lunch": Step()} if "sap" in rulebook["orders"] else {})

    assert slips_in(town) == []
    assert slips_in(replace(town, from_rulebook=careless)) == [
        "`steps` names the period 'lunch', but the timetable has only council, works."
    ]
