import re
from collections import Counter
from itertools import combinations

import pytest
from django.utils.html import strip_tags

from engine.core.acts import Act, LockedGame
from engine.core.verify import problems_of
from engine.refusals import Invalid, NotYours
from engine.simulation.self_play import play_game
from games.relations.gametype import RELATIONS, opening_of
from games.relations.scenario import PERIODS, Scenario, Settings
from games.relations.selectors.position import date, last_round
from games.relations.selectors.summaries import summary
from tests.games.refusals import refused
from tests.secrecy import all_shown
from tests.table import Table
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun


@pytest.fixture
def campaign(db):
    """Four countries, with their levels in the order AB, AC, AD, BC, BD, CD."""
    made = []

    def lay(figures, **settings):
        levels = tuple((*pair, int(figure)) for pair, figure in zip(combinations(range(4), 2), figures, strict=True))
        made.append(Table.of(RELATIONS, opening_of(Scenario(Settings(**settings), PERIODS, tuple("ABCD"), levels))))
        return made[-1], made[-1].players["players"]

    yield lay
    assert [problems_of(table.game.id) for table in made] == [[]] * len(made)


def levels(table):
    return last_round(table.state).levels


def test_the_worked_game(campaign):
    table, players = campaign("524423", turns=3)
    players.do("relations.deal", cards="S H C D C S")
    assert (levels(table), table.position) == ("614424", (2, "deal"))

    told = players.do("relations.deal", cards="spade, diamond, ♠ ♣ hd")
    assert told["message"] == "Year 2 is dealt: 2 spades and 1 heart. A and B go to war."
    assert "<b>A</b>, with C" in players.page()
    assert (last_round(table.state).dealt, levels(table), table.position) == ("715414", "717717", (2, "season"))
    assert table.news == ["War: A against B\nA and B go to war. C joins A. D joins B."]

    told = players.do("wars.report", war=1, a_victories=2, b_victories=1, a_card="heart", b_card="heart")
    assert told["message"] == (
        "B sues for peace. A won 2 battles to B’s 1. A draws a heart and scores 7; B draws a heart and scores 5. "
        "The two sides stand at 5, unfriendly."
    )
    assert levels(table) == "515515"

    players.do("relations.deal", cards="SHCHCD")
    assert levels(table) == "605415"
    assert table.state.calendar.finished
    assert summary(table.state, 3) == [
        "D is at peace. It is on bad terms with A and C. It is allied with B.",
        "Since the start of Year 1 it has fallen out with A and C.",
        "In Year 2 it joined B against A. Its side won 1 battle and lost 2. Its side sued for peace in Year 2.",
    ]
    rounds = all_shown(table.hall, ["a:b", "d"])["panel rounds:d"]
    assert "<small>4→7→</small>5" in rounds
    assert re.findall(r'<th class="mid">(.*?)<', rounds) == ["Year 3", "Year 2", "Year 1", "Start"]


def test_friends_drawn_onto_opposite_sides_wait_for_the_umpire(campaign):
    table, players = campaign("614412", umpire=True)
    players.do("relations.deal", cards="SCCCCC")
    assert (levels(table), table.position) == ("714412", (1, "allies"))
    assert "against its friend D" in table.control.page()
    with pytest.raises(NotYours):
        players.do("wars.rule", war=1, joining=["c"])
    with pytest.raises(Invalid, match="A is not in doubt"):
        table.control.do("wars.rule", war=1, joining=["a"])
    told = table.control.do("wars.rule", war=1, joining=["c"])
    assert told["message"] == "C joins A. D stays out of the war of A against B."
    assert (levels(table), table.position) == ("714712", (1, "season"))

    players.do("wars.report", war=1, a_card="club", b_card="spade")
    players.do("relations.deal", cards="CCCC")
    assert players.sees["wars"][0]["doubtful"] == ["d"]
    table.control.do("clock.next")
    assert (levels(table), table.position) == ("714712", (2, "season"))


def test_a_pair_stays_at_war_while_any_war_opposes_it(campaign):
    table, players = campaign("714744")
    players.do("relations.deal", cards="CCCC")
    assert [(war["a"], war["b"]) for war in players.sees["wars"]] == [(["a", "c"], ["b"]), (["b"], ["c", "a"])]
    players.do("wars.report", war=1, a_victories=6, a_card="club", b_card="club")
    assert levels(table) == "714744"
    assert "becomes its conqueror's ally" in table.news[-1]
    players.do("wars.end", war=2, level=5)
    assert (levels(table), table.position) == ("514544", (2, "deal"))


def test_what_cannot_be_is_refused_and_changes_nothing(campaign):
    _, players = campaign("744444")
    refused(players, "at the end of the campaigning season", "wars.report", war=1)
    refused(players, "It takes 5 cards, one for each pair at peace, not 6", "relations.deal", cards="SSSSSS")
    refused(players, "“x” is no suit", "relations.deal", cards="S X")
    refused(players, "gaul is listed twice", "countries.list", names="Gaul\nRome\ngaul")
    refused(players, "no level with itself", "relations.set", country="a", other="a", level=1)
    players.do("relations.deal")
    refused(players, "dealt at the start of a round", "relations.deal")
    refused(players, "End that war first", "relations.set", country="b", other="a", level=1)
    refused(players, "fixed once the first cards", "countries.list", names="Gaul\nRome")
    refused(players, "No such war", "wars.report", war=9)


def test_own_countries_and_several_rounds_a_year(campaign):
    table, players = campaign("444444", rounds_per_year=2, first_year=-1)
    players.do("countries.list", names=" <Gaul> \n\n秦\n楚\n")
    players.do("relations.set", country="country", other="country-2", level=7)
    assert "&lt;Gaul&gt;" in players.page("countries")
    players.do("relations.deal", cards="CC")
    assert table.position == (2, "deal")
    players.do("relations.deal", cards="CC")
    assert table.position == (2, "season")
    assert [date(table.state, turn) for turn in (2, 3)] == ["1 BC, round 2", "AD 1, round 1"]


def test_a_caretaker_plays_a_whole_campaign(db):
    played = play_game(RELATIONS, RELATIONS.read_scenario("relations-ancients"), seed=1)
    assert (played.turns, played.faults, played.actions["relations.deal"]) == (20, [], 20)
    assert played.actions["wars.report"] > 0
    assert "The first war comes in round" in render_report(
        SimulationRun(RELATIONS, "relations-ancients", 1, 1), [played]
    )


def test_a_pack_holds_each_card_once_and_any_may_come_first_or_last(table):
    act = Act(LockedGame(table.state, table.now), 0, None, None)
    packs = [list(act.pack(52, f"pack {number}")) for number in range(1000)]
    assert all(sorted(pack) == list(range(52)) for pack in packs)
    for place in (0, 1, 50, 51):
        suits = Counter(pack[place] % 4 for pack in packs)
        assert all(200 < suits[suit] < 300 for suit in range(4))


def test_the_ancients_get_no_news_by_telegraph(db):
    table = Table.of(RELATIONS)
    assert "Each story will be listed here" in table.control.page("news")
    table.control.do("caretakers.start", teams=["players"])
    while not table.news:
        table.control.do("clock.next")
    for shown in (table.control.page("panel?at=copy-desk"), table.hall.page("panel?at=hall-paper")):
        assert "From our correspondent ·" in shown


def test_many_wars_do_not_bury_the_matrix(db):
    """Five pairs of neighbours come to blows, and nobody has an ally."""
    pairs = tuple((a, b, 6 if a // 2 == b // 2 else 4) for a, b in combinations(range(10), 2))
    table = Table.of(RELATIONS, opening_of(Scenario(Settings(), PERIODS, tuple("ABCDEFGHIJ"), pairs)))
    table.control.do("relations.deal", cards=" ".join("S" if level == 6 else "C" for *_, level in pairs))
    in_sight, folded = table.control.page().split('id="more-wars"')
    assert (in_sight.count("Draw for peace"), folded.count("Draw for peace")) == (3, 2)
    assert "5 wars are waiting in all" in folded


def test_each_column_of_a_large_matrix_is_named_at_its_top(db):
    table, names = Table.of(RELATIONS), [f"Land {number}" for number in range(30)]
    assert "matrix many" not in table.players["players"].page()
    table.control.do("countries.list", names="\n".join(names))
    assert re.findall("<span>↓ ([^<]+)", table.players["players"].page()) == names[:-1]


def test_rounds_shows_a_war_that_was_joined_and_left_in_one_round(campaign):
    table, players = campaign("614444", turns=3)
    players.do("relations.deal", cards="S C C C C C")
    players.do("wars.report", war=1, a_victories=3, a_card="club", b_card="club")
    assert levels(table) == "414444"
    for address in ("rounds", "panel?at=pair:b:c"):
        assert "4→7→4" in strip_tags(players.page(address))
    assert strip_tags(players.page("rounds")).count("→7→") == 1


def test_an_ended_war_no_longer_seeks_peace_and_a_ruling_beats_nobody(campaign):
    _, players = campaign("614144", turns=3)
    players.do("relations.deal", cards="S C C C C C")
    assert "Trying to make peace: C." in players.page()
    players.do("wars.end", war=1, level=2)
    page = players.page()
    assert ("Tried to make peace: C." in page, "Trying" in page, "conqueror" in page) == (True, False, False)


def test_a_peace_names_the_pairs_that_another_war_keeps_at_7(campaign):
    table, players = campaign("664144", turns=3)
    players.do("relations.deal", cards="S S C C C C")
    told = players.do("wars.report", war=1, a_victories=2, a_card="club", b_card="club")["message"]
    assert told.endswith("Another war keeps these at 7: A and B; A and C.")
    assert levels(table)[:2] == "77"
    assert "Another war keeps these at 7" in players.page("panel?at=wars")
