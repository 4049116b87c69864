"""What the paper leads with."""

from dataclasses import replace

import pytest

from games.diplomacy.rules.maps import MapName, named_board
from games.diplomacy.rules.notation import parse_orders, parse_unit
from games.diplomacy.rules.position import opening
from games.diplomacy.rules.year import Season, play
from games.diplomacy.services.headlines import headline
from tests.games.diplomacy.positions import by_power

BOARD = named_board(MapName("standard-air"))


def lead(season, orders, to_win=18, **owners):
    """Every unit on the board is one that has an order."""
    given = {power.lower(): texts for power, texts in by_power(orders).items()}
    standing = {
        power: [" ".join(text.split()[:2]) for text in texts if "Build" not in text] for power, texts in given.items()
    }
    placed = [parse_unit(BOARD, power, text) for power, texts in standing.items() for text in texts]
    units = {unit.at: unit for unit in placed}
    before = replace(opening(BOARD), units=units, owners=opening(BOARD).owners | owners)
    result = play(before, Season(season), {power: parse_orders(BOARD, texts) for power, texts in given.items()})
    return headline(before, result, Season(season).phase, to_win=to_win, year=1902).text


@pytest.mark.parametrize(
    ("season", "orders", "expected"),
    [
        ("spring", "France: A par H", "All quiet on every front"),
        ("spring", "France: A par - gas, F bre - mao", "French army marches into Gascony"),
        ("spring", "England: A yor - nwy, F nth C A yor - nwy, F lon - eng", "English army lands in Norway"),
        ("spring", "Russia: F sev - bla. Turkey: F ank - bla", "Russia and Turkey clash over the Black Sea"),
        ("spring", "Italy: A ven - tri. Austria: F tri H", "Austria holds Trieste against Italy"),
        ("spring", "Germany: A mun - bur", "Germany crosses the French border into Burgundy"),
        ("spring", "Italy: A ven - tri. Germany: A mun - bur", "Italian army marches into Trieste"),
        (
            "spring",
            "Germany: A mun - bur, A ruh S A mun - bur. France: A bur H",
            "Germany drives France out of Burgundy",
        ),
        ("spring", "Italy: A ven - tri, A tyr S A ven - tri. Austria: F tri H", "Italian army storms Trieste"),
        ("fall", "France: A mar - spa, F mao - por", "France annexes Portugal and Spain"),
        ("fall", "France: A mar - spa, F mao - por. Italy: A ven - tri", "Trieste falls to Italy"),
        ("fall", "Russia: A vie H, A bud H, A tri H", "Austria is no more"),
        ("spring", "France: M par L ber", "Berlin laid waste by French missile"),
        ("spring", "France: M par L ruh. Germany: A ruh H", "French missile destroys German army in Ruhr"),
        ("spring", "France: M par L ber. Germany: M mun L mar", "Missiles fall on Berlin and Marseilles"),
        ("winter", "France: Build A par, Build A mar", "France raises two new armies"),
        ("winter", "England: Build F lon", "England launches a fleet in London"),
        ("winter", "France: Build A par, Build A mar. Russia: Build M mos", "Russia arms a missile in Moscow"),
    ],
)
def test_the_headline_says_who_did_what_and_where(season, orders, expected):
    assert lead(season, orders) == expected


def test_the_headline_remembers_whose_a_centre_was_and_who_is_winning():
    assert lead("fall", "Austria: A vie - tri", tri="italy") == "Austria liberates Trieste"
    assert lead("fall", "Germany: A ruh - bel", bel="france") == "Germany seizes Belgium from France"
    assert lead("fall", "Russia: A ukr - rum", to_win=7) == "Russia is two centres from victory"
    assert lead("fall", "Russia: A ukr - rum", to_win=5) == "Russia stands supreme with five centres"
