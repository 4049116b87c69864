"""In wars dealt at random, the sheets and bulletins say what the journal holds."""

import random
import re
from collections import Counter
from itertools import takewhile

import pytest

from engine.core.verify import problems_of
from engine.models import Entry, NewsItem
from games.gunboat.claims.selectors import claim_lines
from tests.games.gunboat.small_world import LANDS, POWERS, small_world
from tests.games.gunboat.war_table import WarTable, sink

pytestmark = pytest.mark.any_database


def go_to_wars(table, chance):
    """Three or four declarations, with raids on colonies, among powers whose empires are dealt at random."""
    colonies = [key for key, row in LANDS.items() if row[1] != "home"]
    sink(table, *chance.sample(POWERS, 3))
    for key in colonies:
        for force, place in table.hall.sees["forces"].items():
            if place["area"] == key:
                table.control.do("map.remove", force=force)
        table.control.do("area.edit", area=key, holder=chance.choice(POWERS[:3]), status="possession")
    table.given(cash=dict.fromkeys(POWERS, 300))
    table.play_to("military")
    table.control.do("revolts.decree", area=chance.choice(colonies), in_revolt=True)
    areas, victim = table.hall.sees["areas"], chance.choice(POWERS[:3])
    quarrels = [(power, victim) for power in POWERS if power != victim] + [tuple(chance.sample(POWERS, 2))]
    for power, enemy in dict.fromkeys(quarrels):
        home = next(key for key, row in LANDS.items() if row[0] == power)
        theirs = [key for key, area in areas.items() if area.get("holder") == enemy]
        host = table.given(forces=[(power, "army", home)] * chance.randint(1, 3))
        table.declares(power, enemy, chance.choice(theirs), host)
        for prize in (key for key in theirs if key in colonies and chance.random() < 0.4):
            raiders = table.given(forces=[(power, "expedition", home)])
            table.players[power].do("claims.possession", area=prize, forces=raiders)
    table.play_to("wars")


def what_was_said(lines):
    """By power: colonies, money and Support, as a battle sheet's sentences have them."""
    said = Counter()
    for line in lines:
        power = line.split()[0].lower()
        for what, pattern, gain in (
            ("colonies", r"(gains|cedes) (\d+) colon", "gains"),
            ("money", r"(receives|pays) an indemnity of £(\d+)M", "receives"),
            ("support", r"(earns|forfeits) (\d+) Domestic", "earns"),
        ):
            if found := re.search(pattern, line):
                said[power, what] += int(found[2]) * (1 if found[1] == gain else -1)
    return dict(said)


def what_was_done(table, entries):
    """The same, and each cession, from the changes that the journal holds."""
    codes = {str(team.id): code for code, team in table.state.teams.items()}
    done, passed = Counter(), []
    for entry in entries:
        for change in entry.changes:
            kind, before, after = change["table"].split(".")[1], change["before"], change["after"]
            if kind == "area" and before["holder_id"] != after["holder_id"]:
                giver, taker = codes[before["holder_id"]], codes[after["holder_id"]]
                passed.append((giver, after["name"], taker))
                if before["status"] != "home":
                    done.update({(giver, "colonies"): -1, (taker, "colonies"): 1})
                else:
                    done[taker, "support"] -= 1
            elif kind == "trackline" and after["kind"] == "transfer":
                done[codes[after["owner"]], "money"] += after["amount"]
            elif kind == "trackline" and after["track"] == "support" and "at sea" not in after["reason"]:
                done[codes[after["owner"]], "support"] += after["amount"]
    return done, passed


def cessions_in(text):
    found = re.findall(r"(\w+) cedes ([A-Z][\w ,]*?|the [\w ,]*?) to (\w+) \(", text)
    return [
        (giver.lower(), name.removeprefix("the "), taker.lower())
        for giver, names, taker in found
        for name in re.split(", | and ", names)
    ]


def settle_all_but_the_wars(table, chance):
    """Choices are answered at random. Returns the land battle that is then ready, if there is one."""
    while True:
        if asked := [(player, each) for player in map(table.players.get, POWERS) for each in player.choices]:
            player, choice = asked[0]
            keys = [key for key, _, _ in choice.options if key != "stay"]
            player.do("choices.answer", choice=choice.number, picks=chance.sample(keys, choice.picks))
            continue
        seen = table.control.sees
        ready = [fight for fight in seen["fights"] if fight["stage"] == "ready"]
        claims = [each for each in claim_lines(table.control.viewer) if each.stage == "declared" and not each.waits_for]
        if skirmish := next((fight for fight in ready if fight["kind"] != "war"), None):
            table.control.do("fights.roll", fight=skirmish["key"])
            table.control.do("fights.apply", fight=skirmish["key"])
        elif claims:
            table.rolls(claims[0].team.code, claims[0].area, chance.choice([0, 9, 9, 9]))
        else:
            return next(iter(ready), None)


@pytest.mark.parametrize("seed", range(8))
def test_what_sheets_and_bulletins_say_has_changed_hands_is_what_the_journal_holds(db, seed):
    table, chance = WarTable(small_world(), seed=seed), random.Random(seed)
    go_to_wars(table, chance)
    start, rolled = table.state.game.head, 0
    fight = settle_all_but_the_wars(table, chance)
    while fight:
        table.control.do("fights.roll", fight=fight["key"])
        head = table.state.game.head
        (lines,) = [each["consequences"] for each in table.hall.sees["fights"] if each["key"] == fight["key"]]
        table.control.do("fights.apply", fight=fight["key"])
        assert f"{fight['title']}\n{' '.join(lines)}" in table.news
        assert lines in [each["consequences"] for each in table.hall.sees["fights"]]
        fight = settle_all_but_the_wars(table, chance)
        rolled += 1

        later = Entry.objects.filter(number__gt=head).order_by("number")
        done, passed = what_was_done(table, takewhile(lambda entry: entry.action != "war.peace", later))
        assert {key: n for key, n in done.items() if n} == what_was_said(lines)
        assert all(name in lines[-1] for _, name, _ in passed if name in ("North France", "South France"))

    assert rolled >= 2
    assert {war["stage"] for war in table.hall.sees["wars"]} == {"over"}
    reported = [
        each for item in NewsItem.objects.filter(headline__startswith="Peace") for each in cessions_in(item.body)
    ]
    assert sorted(reported) == sorted(what_was_done(table, Entry.objects.filter(number__gt=start))[1])
    assert (problems_of(table.game.id), table.matters) == ([], [])
