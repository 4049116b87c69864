from dataclasses import asdict

import pytest

from games.workbook.handbook.writing import handbook_for
from games.workbook.scenario.format import SCENARIO_FORMAT, SHELF
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, examine, rulebook


def words(book, seat):
    return str([asdict(chapter) for chapter in handbook_for(book, seat).chapters])


def topic(book, seat, title):
    return next(each for part in handbook_for(book, seat).chapters for each in part.topics if each.title == title)


@pytest.fixture(scope="module")
def book():
    return SCENARIO_FORMAT.read(SHELF.open("workbook-flood")).rulebook


def test_an_action_is_written_out_with_its_terms_and_its_effects(book):
    dyke = topic(book, "upton-engineer", "Raise the dyke")
    assert dyke.sentences == [
        "For each Engineer, in Works, once a turn.",
        "You choose the height, from 1 to 3.",
        "It is allowed only if the team’s Dyke plus the height is at most 5.",
        "It costs Grain equal to 2 times the height.",
        "It is sealed until the phase ends, and paid for then.",
    ]
    assert [each.lines for each in dyke.effects] == [["The team’s Dyke changes by the height."]]


def test_a_seat_reads_of_its_own_actions_and_control_of_all(book):
    assert "Sell grain" in words(book, "midford-engineer")
    for secret in ("Sell grain", "speculators", "Storm", "Riots"):
        assert secret in words(book, "control")
        assert all(secret not in words(book, seat) for seat in ("upton-engineer", "midford", "midford-mayor", "hall"))


@pytest.mark.parametrize(
    "secret",
    [
        {"rules": RULES + "end of day|||add|doom|1"},
        {"rules": RULES + "end of day|nation|doom > 3|add|team.fame|1"},
        {"rules": RULES + "end of day|nation||let|luck|doom\n|||add|team.fame|luck"},
        {"rules": RULES + "end of day|nation||let|luck|2\n|||add|doom|luck"},
        {"rules": RULES + "end of day|moles||add|team.fame|1"},
        {"rules": RULES + "end of day|||add|red.gold|5"},
        {"rules": RULES + "end of day|nation|HAS(team, ace)|add|team.fame|1"},
        {"rules": RULES + "end of day|nation|turn = 3|add|team.fame|-4"},
        {"rules": RULES + "3:00 into day|nation||add|team.fame|-1"},
        {"rules": RULES + "end of day|||news|The aliens land"},
        {"rules": RULES + "doom reaches 3|nation||add|team.fame|-1"},
        {"actions": ACTIONS + "plot|Plot|moles", "rules": RULES + "end of day|nation||add|team.fame|COUNT(plot)"},
        {"tracks": USUAL["tracks"] + "\nzeal|Zeal|moles||||all"},
        {"tracks": USUAL["tracks"].replace("gold|Gold|nation|5|0", "gold|Gold|nation|5|0||owner, moles")},
        {"items": USUAL["items"] + "\nbomb|Bomb|card|1|red"},
        {"votes": "key|name|voters\ncoup|Coup|moles"},
    ],
    ids=str,
)
def test_a_secret_changes_nothing_that_an_outsider_reads(secret):
    plain, secretive = rulebook(), rulebook(**secret)
    assert handbook_for(secretive, "control") != handbook_for(plain, "control")
    for seat in ("blue", "blue-chief", "echo"):
        assert handbook_for(secretive, seat) == handbook_for(plain, seat)


def test_odds_that_rest_on_a_secret_are_not_spelt_out():
    book = rulebook(actions=ACTIONS + "try|Try|chief||||||D(1, 6) > doom")
    assert "It may fail, and you will not be told the odds." in topic(book, "red-chief", "Try").sentences
    assert "It succeeds if a roll of 1d6 is more than Doom." in topic(book, "control", "Try").sentences


def test_the_organisers_markdown_runs_nothing_and_fetches_nothing():
    text = (
        b"# Title\n\n## Aims\n\n<script>x()</script> **bold** [a](javascript:x()) ![a chart](http://example.test/a.png)"
    )
    book = examine({"ours.md": text}, settings="setting|value\nrules|ours.md").scenario.rulebook
    handbook = handbook_for(book, "red")
    assert handbook.headings == [("own-1", "Aims")]
    assert "<strong>bold</strong>" in handbook.preface
    assert "a chart" in handbook.preface
    assert not any(each in handbook.preface for each in ("<script", "<img", "href", "Title"))


@pytest.mark.parametrize("name", SHELF.names)
def test_every_seat_of_a_shipped_game_has_rules_with_no_secret_briefing(name):
    book = SCENARIO_FORMAT.read(SHELF.open(name)).rulebook
    for role in {role.key: role for role in book.roles}.values():
        text = words(book, role.seat)
        assert "The turn" in text
        assert not any(each.secret_briefing[:40] in text for each in book.roles if each.secret_briefing)
