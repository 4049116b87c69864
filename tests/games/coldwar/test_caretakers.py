from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from engine.simulation.self_play import play_game
from games.coldwar.caretaker import DOVISH, HAWKISH
from games.coldwar.gametype import COLDWAR
from games.coldwar.models import Argument, Element
from games.coldwar.selectors import position
from tests.games.coldwar.moves import FACTIONS, REASONS, event, skip, words
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun


def test_caretakers_play_to_a_stalemate_at_the_turn_limit(db):
    played = play_game(COLDWAR, replace(COLDWAR.read_scenario("coldwar"), turns=4), seed=1)
    assert (played.faults, played.verdict) == ([], "Time has run out. It is a stalemate.")
    assert played.actions["arguments.make"] == played.actions["arguments.roll"] == 32
    assert "lasts 4 turns" in render_report(SimulationRun(COLDWAR, "coldwar", 1, 1), [played])


def test_a_lone_player_is_not_asked_to_rate_arguments(table):
    event(table, 3, 4)
    table.hawk_a.do("arguments.make", tactic="strain")
    assert "If all agree" in words(table.hawk_a)
    table.control.do("caretakers.start", teams=list(FACTIONS[1:]))
    assert "Roll to strain" in words(table.hawk_a)
    assert "Strong" not in words(table.hawk_a)


def test_caretakers_give_reasons_that_suit_their_side(table):
    assert {*HAWKISH, *DOVISH} <= set(table.state.index(Element, "name"))
    table.control.do("caretakers.start", teams=list(FACTIONS))
    skip(table, 3)
    made = table.state.rows(Argument)
    assert len(made) >= 16
    for argument in made:
        assert set(argument.reasons).isdisjoint(DOVISH if argument.faction.startswith("hawk") else HAWKISH)


def test_a_caretaker_holds_its_roll_until_control_has_ruled(table):
    table.control.do("clock.pace", timed=False, umpired=True)
    event(table, 3, 4)
    table.control.do("caretakers.start", teams=list(FACTIONS[1:]))
    table.hawk_a.do("arguments.pass")

    def rolled():
        return {said["faction"]: said["strength"] for said in table.hall.sees["arguments"] if said.get("face")}

    assert (rolled(), table.position) == ({}, (1, "diplomacy"))
    assert "Waiting for Control" in strip_tags(table.hawk_a.page())
    table.control.do("arguments.rate", speaker="hawk_b", strength="weak")
    assert rolled() == {"hawk_b": "weak"}
    table.control.do("arguments.rate", speaker="dove_a", strength="normal")
    table.control.do("arguments.roll", team="dove_b")
    assert table.position == (1, "arms")


def test_with_no_umpire_the_players_can_rate_a_caretakers_argument_before_they_roll(table):
    event(table, 3, 4)
    table.hawk_a.do("arguments.make", tactic="bait", reasons=REASONS)
    while (speaker := position.next_speaker(table.state)) and len(table.hall.sees["arguments"]) < 3:
        table.players[speaker].do("arguments.pass")
    table.control.do("caretakers.start", teams=[speaker.value])
    for faction in set(FACTIONS) - {speaker}:
        table.players[faction].do("arguments.rate", speaker=speaker.value, strength="strong")
    table.hawk_a.do("arguments.roll")
    said = Argument.objects.get(faction=speaker, track="tension")
    assert (said.strength, said.settled) == ("strong", True)


@pytest.mark.parametrize(
    ("calls", "strength"), [(["weak"] * 3, "weak"), (["normal"], "normal"), (["weak", "strong"], "normal")]
)
def test_players_who_all_pass_can_still_rate_a_caretakers_argument(table, calls, strength):
    event(table, 3, 4)
    for _ in range(3):
        table.players[position.next_speaker(table.state)].do("arguments.pass")
    speaker = position.next_speaker(table.state).value
    table.control.do("caretakers.start", teams=[speaker])
    for faction, call in zip((each for each in FACTIONS if each != speaker), calls, strict=False):
        assert "Call each caretaker's argument" in table.players[faction].page()
        table.players[faction].do("arguments.rate", speaker=speaker, strength=call)
    said = Argument.objects.get(faction=speaker, track="tension")
    assert (said.strength, said.settled, table.position) == (strength, True, (1, "arms"))
