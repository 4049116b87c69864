"""Positions written as a player would jot them down, and put to the same rule as `umpire resolve` uses."""

import json
import random

from engine.rules.questions import answer_lines
from games.diplomacy.rules.options import legal_orders
from games.diplomacy.rules.pieces import CONVOY, MOVE, SUPPORT, Phase
from games.diplomacy.rules.position import Position
from games.diplomacy.rules.questions import RULES

AIRSPACES = {
    "@fra": {"over": ["bre", "par", "pic", "bur", "gas", "mar"], "borders": ["@ger", "@nor", "@ibe"]},
    "@ger": {"over": ["bel", "hol", "ruh", "kie", "mun", "ber"], "borders": ["@nor"]},
    "@nor": {"over": ["lon", "wal", "yor", "edi", "nth", "eng"], "borders": ["@ibe"]},
    "@ibe": {"over": ["spa", "por", "mao"]},
}
FRIENDLY = {"France": "bre par pic bur gas mar", "Germany": "ruh kie mun ber", "England": "lon wal yor edi"}


def by_power(text):
    """`France: A par, F bre. Italy: A rom` as lists by power."""
    parts = (part.split(":") for part in text.split(".") if part.strip())
    return {power.strip(): [item.strip() for item in items.split(",")] for power, items in parts}


def ask(**question):
    [answer] = answer_lines([json.dumps({"rule": "diplomacy.adjudicate", **question}).encode()], RULES)
    return answer


def western_front(friendly="", **extension):
    """The standard board with four small airspaces in the west."""
    owners = {place: power for power, places in FRIENDLY.items() for place in places.split()}
    owners |= {place: power for power, places in by_power(friendly).items() for place in places}
    listed = {power: [place for place in owners if owners[place] == power] for power in owners.values()}
    return {"extends": "standard", "airspaces": AIRSPACES, "owners": listed, **extension}


def movement(orders, friendly="", **extension):
    """Every unit on the board is one that has an order."""
    orders = by_power(orders)
    units = {power: sorted({" ".join(order.split()[:2]) for order in listed}) for power, listed in orders.items()}
    answer = ask(map=western_front(friendly, **extension), phase="movement", units=units, orders=orders)
    assert "error" not in answer, answer
    return answer


def winter(units, centres, orders="", **question):
    fields = {"units": by_power(units), "centres": by_power(centres), "orders": by_power(orders)}
    answer = ask(map=western_front(), phase="adjustment", **fields, **question)
    assert "error" not in answer, answer
    return answer


def standing(answer, field="units"):
    return sorted(unit for units in answer[field].values() for unit in units)


def units(text):
    return sorted(unit.strip() for unit in text.split(",") if unit.strip())


def why(answer, order):
    [found] = [result["why"] for result in answer["results"] if result["order"] == order]
    return found


def owning(board, count, destroyed=0):
    """The board's first power has this many centres, and nobody else has any."""
    centres, power = sorted(board.centres), next(iter(board.powers))
    return Position(board, {}, dict.fromkeys(centres[:count], power), frozenset(centres[::-1][:destroyed]))


def random_position(board, chance: random.Random):
    """A crowd of all four kinds of unit around one place, so that they have something to fight over."""
    steps = board.distances(frozenset([chance.choice(sorted(board.neighbours))]))
    ground = sorted(steps, key=lambda place: (steps[place], place))[: chance.randint(8, 26)]
    spaces = ground + sorted({board.places[place].airspace for place in ground})
    powers = chance.sample(sorted(board.powers), 3)
    placed = {}
    for space in chance.sample(spaces, len(spaces) * 3 // 4):
        fits = [unit for unit in board.pieces[chance.choice(powers)].values() if unit.at == space]
        placed[space] = chance.choices(fits, [{"A": 3, "F": 4, "W": 1, "M": 1}[unit.kind] for unit in fits])[0]
    return Position(board, placed, {place: chance.choice(powers) for place in ground})


def random_orders(position, chance: random.Random):
    """Legal orders, in which most supports and convoys match what their unit is doing."""
    options = {}
    for power in position.board.powers:
        for order in legal_orders(position, Phase.MOVEMENT, power):
            options.setdefault(order.at, {}).setdefault(order.verb, []).append(order)
    given = {}
    for at, verbs in options.items():
        weights = [{"move": 8, "bomb": 6, "launch": 2}.get(verb, 1) for verb in verbs]
        given[at] = chance.choice(chance.choices(list(verbs.values()), weights)[0])
    for at, verbs in options.items():
        for verb, likelihood in ((SUPPORT, 0.4), (CONVOY, 0.6)):
            going = {place: order.to if order.verb is MOVE else "" for place, order in given.items()}
            helpful = [order for order in verbs.get(verb, []) if going[order.other] == order.to]
            if helpful and chance.random() < likelihood:
                given[at] = chance.choice(helpful)
    orders = {}
    for at, order in given.items():
        orders.setdefault(position.units[at].power, []).append(order)
    return orders
