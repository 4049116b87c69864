from fractions import Fraction
from itertools import permutations

import pytest

from engine.rules.dice import scripted
from games.workbook.rules import actions, votes
from games.workbook.rules.actions import Refused
from games.workbook.rules.position import seen_by
from games.workbook.rules.sandbox import Sandbox
from games.workbook.rules.store import ChangeCause
from games.workbook.scenario.format import SCENARIO_FORMAT
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, examine, game, said, value


def refusal(sandbox, seat, action, **answers):
    with pytest.raises(Refused) as caught:
        sandbox.do(seat, action, **answers)
    return caught.value.why


def flood():
    sandbox = Sandbox(SCENARIO_FORMAT.read(SCENARIO_FORMAT.shelf.open("workbook-flood")).rulebook)
    sandbox.start()
    return sandbox


def hand(sandbox, seat):
    return sorted(each["key"] for each in seen_by(sandbox.book, sandbox, seat)["items"] if each["holder"] == seat)


def test_the_flood_reaches_every_figure():
    sandbox = flood()

    def figures():
        tracks = seen_by(sandbox.book, sandbox, "control")["tracks"]
        towns = [[tracks["teams"][town][key] for key in ("grain", "dyke", "unrest")] for town in ("upton", "midford")]
        return [tracks["world"]["river"], *towns]

    assert figures() == [2, [9, 0, 0], [8, 0, 0]]
    sandbox.do("midford-engineer", "skim")
    assert figures() == [2, [9, 0, 0], [7, 0, 0]]
    purses = {seat: seen_by(sandbox.book, sandbox, seat)["tracks"]["roles"] for seat in sandbox.book.everybody}
    knowing = {seat: seen["midford-engineer"] for seat, seen in purses.items() if "midford-engineer" in seen}
    assert knowing == {"control": {"purse": 3}, "midford-engineer": {"purse": 3}}
    assert sandbox.log[-2].cause.privy == {"control", "midford-engineer"}
    sandbox.next_phase()
    sandbox.do("upton-engineer", "build", height=2)
    assert figures() == [2, [9, 0, 0], [7, 0, 0]]
    sandbox.next_phase()
    assert figures() == [4, [6, 2, 0], [9, 0, 2]]
    sandbox.do("control", "storm")
    assert figures() == [6, [6, 2, 0], [9, 0, 2]]
    assert said(sandbox, "alarm") == ["A storm breaks over the hills."]
    sandbox.next_phase()
    sandbox.next_phase()
    assert figures() == [9, [5, 2, 5], [9, 0, 5]]
    assert said(sandbox, "news") == [f"Riots in {town}\nThe water is in the streets." for town in ("Upton", "Midford")]


def test_each_refusal_has_its_status():
    sandbox = flood()
    assert refusal(sandbox, "upton-engineer", "skim") == 403
    assert refusal(sandbox, "upton-engineer", "build", height=1) == 409
    sandbox.next_phase()
    assert refusal(sandbox, "upton", "build", height=1) == 403
    assert refusal(sandbox, "upton-engineer", "build", height=4) == 400
    sandbox.do("upton-engineer", "build", height=1)
    assert refusal(sandbox, "upton-engineer", "build", height=1) == 409


def test_a_team_shares_its_limit_and_cannot_overspend():
    sandbox = game(actions=ACTIONS + "go|Go|nation||n: number 1 to 9||gold: n|1")
    assert refusal(sandbox, "red", "go", n=6) == 409
    sandbox.do("red-spy", "go", n=5)
    assert sandbox.log[-1].cause.privy == {"control", "red", "red-spy"}
    assert actions.uses_left(sandbox.book, sandbox, sandbox.book.action["go"], "red-chief") == 0


def test_a_failing_block_is_undone_for_that_member_alone():
    rows = "start of day|nation||add|team.gold|1\n|||news|{team}\n|||add|team.fame|5 / (team.size - 2) / 2"
    sandbox = game(rules=RULES + rows)
    assert value(sandbox, "red.gold & red.fame & blue.gold & blue.fame") == "6350"
    assert said(sandbox, "news") == ["Red"]
    (loose_end,) = said(sandbox, "loose end")
    assert loose_end.startswith("rules, row 4, column value: This divides by zero.")
    assert loose_end.endswith("undone for Blue.")


def test_crossings_follow_whole_blocks_and_worked_out_tracks():
    rows = """start of day|||add|doom|9
        |||add|doom|-9
        doom reaches 5|||news|Doom
        worth falls to 4|||news|{team} is poor
        late reaches 2|||news|Late"""
    tracks = USUAL["tracks"] + "\nworth|Worth|nation|||||team.gold * 2\nlate|Late|world|||||turn"
    sandbox = game(rules=RULES + rows, tracks=tracks)
    for amount in (-3, -1, 3, -4):
        sandbox.run().adjust("gold", (sandbox.book.glossary.things["red"],), amount, ChangeCause("", frozenset()))
    sandbox.next_phase()
    sandbox.next_phase()
    assert said(sandbox, "news") == ["Red is poor", "Red is poor", "Late"]


def test_a_chain_of_crossings_stops():
    sandbox = game(rules=RULES + "start of day|||set|doom|5\ndoom reaches 5|||set|doom|0\ndoom falls to 0|||set|doom|5")
    assert len(said(sandbox, "change")) == 11
    assert "stops at 10" in said(sandbox, "loose end")[0]


def test_an_event_runs_out_of_steps_and_the_clock_goes_on(monkeypatch):
    monkeypatch.setattr("games.workbook.rules.running.MOST_STEPS_AN_EVENT", 2_000)
    rows = "start of day|||set|doom|5\n" + "doom reaches 5|||set|doom|0\ndoom falls to 0|||set|doom|5\n" * 9
    sandbox = game(rules=RULES + rows)
    assert "more steps than the limit" in said(sandbox, "loose end")[-1]
    sandbox.next_phase()
    assert sandbox.phase == "night"


def test_the_arrival_of_sealed_orders_never_matters():
    sheets = {
        "actions": ACTIONS + "grab|Grab|nation||at_: places||gold: 3|||sealed",
        "rules": RULES + "grab||at_.holder = nobody|set|at_.holder|team\n|||add|team.fame|D(1, 6) + COUNT(grab)",
    }
    ends = []
    for seats in set(permutations(["red", "red", "blue"])):
        sandbox = game(**sheets)
        for seat in seats:
            sandbox.do(seat, "grab", at_="vale")
        sandbox.next_phase()
        ends.append((seen_by(sandbox.book, sandbox, "control"), sandbox.log))
    assert ends[0] == ends[1] == ends[2]
    assert said(sandbox, "skipped") == ["Grab was skipped. This costs Gold × 3, and there is only 2 to spend."]
    assert value(sandbox, "vale.holder") in ("Red", "Blue")


def test_items_are_offered_given_drawn_moved_revealed_and_taken():
    sandbox = game(
        actions=ACTIONS + "buy|Buy|nation||t: tech where NOT(HAS(team, each))\nplay|Play|nation||c: card\ngo|Go|nation",
        rules=RULES
        + """buy|||give|t||team
        play|||take|c||team
        go|||draw|pack|3|team
        |||move|army|vale
        |||reveal|plan||team
        |||reveal|blue.gold||role""",
    )
    sandbox.do("red", "buy", t="laser")
    assert refusal(sandbox, "red", "buy", t="laser") == 400
    assert refusal(sandbox, "red", "play", c="plan") == 400
    sandbox.do("blue", "buy", t="laser")
    sandbox.do("red-spy", "go")
    assert hand(sandbox, "red") == ["ace", "ace", "army", "laser"]
    assert "The deck pack has run out: Red drew 2 of 3." in said(sandbox, "tell")
    assert value(sandbox, "COUNT(army, each.at = vale)") == "1"
    seen = {seat: seen_by(sandbox.book, sandbox, seat) for seat in ("red-spy", "red", "echo")}
    assert ["gold" in each["tracks"]["teams"]["blue"] for each in seen.values()] == [True, False, False]
    assert [any(item["key"] == "plan" for item in each["items"]) for each in seen.values()] == [True, True, False]
    sandbox.do("red", "play", c="ace-2")
    assert hand(sandbox, "red") == ["ace", "army", "laser"]


def test_odds_are_shown_only_to_those_who_could_work_them_out():
    sandbox = game(
        scripted([6]),
        actions=ACTIONS + "raid|Raid|nation||t: nation||||D(1, 6) > t.gold",
        rules=RULES + "raid||success|add|team.fame|20\n|||ask||||{team} raids\n|||end",
    )
    book, raid = sandbox.book, sandbox.book.action["raid"]
    own, other = (actions.drafted(book, sandbox, raid, "red", {"t": target}) for target in ("red", "blue"))
    assert actions.odds_for(book, sandbox, own, "red").chance == Fraction(1, 6)
    assert actions.odds_for(book, sandbox, other, "red") is None
    assert actions.restored(book, "raid", "red", actions.sent(other)) == other
    sandbox.do("red", "raid", t="blue")
    assert [each.text for each in sandbox.log if "red" in each.seats and each.kind == "tell"] == ["Raid succeeded."]
    assert (value(sandbox, "red.fame"), said(sandbox, "ask"), sandbox.is_over) == ("9", ["Red raids"], True)


def test_was_remembers_the_start_of_the_turn_and_a_moment_comes_in_its_phase():
    sandbox = game(rules=RULES + "start of day|||add|doom|2\n3:00 into night|||news|{WAS(doom)} to {doom}")
    for _ in range(4):
        sandbox.next_phase()
    assert said(sandbox, "news") == ["1 to 3", "3 to 5"]


def test_a_vote_is_weighed_tied_and_vetoed():
    sandbox = game(
        votes="key|name|voters|weight|passes|veto\nun|UN|teams|MAX(1, team.size)||blue\nbig|Big|teams||2/3",
        rules=RULES + "un passes|||news|{option}",
    )
    book, un = sandbox.book, sandbox.book.vote["un"]
    weighing, _ = votes.weights(book, sandbox, un)
    ballots = {"red": "For", "blue": "Against", "echo": "Against"}
    assert (weighing, votes.voter_for(book, un, "red-spy")) == ({"red": 3, "blue": 2, "echo": 1}, "red")
    assert votes.count(book, un, weighing, ballots).tied == ("For", "Against")
    assert votes.count(book, un, weighing, ballots, casting="For", vetoes=["red"]).passed
    assert not votes.count(book, un, weighing, ballots, casting="For", vetoes=["blue"]).passed
    assert not votes.count(book, un, weighing, {"red": "Against"}).passed
    assert votes.count(book, book.vote["big"], dict.fromkeys(ballots, 1), ballots | {"echo": "For"}).passed
    sandbox.run().vote("un", True, "For")
    assert said(sandbox, "news") == ["For"]


def many_places(count):
    return "key|name|holder\nhill|Hill\nisle|Isle\n" + "\n".join(f"p{n}|P{n}" for n in range(count))


def test_worked_out_tracks_that_would_stall_every_screen_are_refused():
    tracks = USUAL["tracks"] + "\nnear|Near|places|||||COUNT(places, NEXT_TO(each, place))"
    far = "\nfar|Far|places|||||SUM(places, each.near)"
    assert not examine(places=many_places(500), tracks=tracks).errors
    for count, sheet, row in ((1500, tracks, 7), (500, tracks + far, 8)):
        (error,) = examine(places=many_places(count), tracks=sheet).errors
        assert (error.table, error.row, error.column) == ("tracks", row, "formula")


@pytest.mark.parametrize(("row", "most"), [("news|Flood", 1_000), (f"tell|||all|{'x' * 2000}", 2_500)])
def test_one_event_cannot_bury_the_hall_in_words(row, most):
    sandbox = game(places=many_places(1500), rules=RULES + f"start of day|places||{row}\n|||{row}")
    assert most // 2 < len(sandbox.log) <= most + 2
    assert "more steps than the limit" in sandbox.log[-1].text
