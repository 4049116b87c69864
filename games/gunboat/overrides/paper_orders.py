"""Reads a paper order sheet as an umpire types it: one order a line, such as "take congo with 2 ef, 1 cruiser"."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from engine.core.feature import Sheet
from engine.models import Team
from engine.refusals import Refusal
from engine.tables.countries import is_a_country, other_names
from engine.tables.names import closest, fold
from games.gunboat.forces.shipbuilding import working_yards
from games.gunboat.missions import wars
from games.gunboat.missions.deals import BUILD_TO_ORDER, open_deals
from games.gunboat.missions.operations import move_cost, operation_cost, operation_route
from games.gunboat.missions.tasks import free_forces
from games.gunboat.models import War
from mapboard.models import Area, Force, Passage, ShipDeal
from mapboard.rules.kinds import ForceKind, WorkKind
from mapboard.selectors import board
from teams.rules import TeamPost
from teams.selectors import first_senior_post

T = TypeVar("T")
Reading = list[tuple[str, dict[str, Any]]]

MOST_OF_A_KIND = 20
KINDS = {
    ForceKind.ARMY: ("army", "armies", "ca", "continental army", "continental armies"),
    ForceKind.EXPEDITION: ("expedition", "expeditions", "ef", "efs", "expeditionary force", "expeditionary forces"),
    ForceKind.CRUISER: ("cruiser", "cruisers", "cs", "cruiser squadron", "cruiser squadrons", "gunboat", "gunboats"),
    ForceKind.WARSHIP: ("warship", "warships", "wf", "fleet", "fleets", "warship fleet", "warship fleets"),
    ForceKind.DREADNOUGHT: ("dreadnought", "dreadnoughts", "df", "dreadnought fleet", "dreadnought fleets"),
    ForceKind.SUBMARINE: ("submarine", "submarines", "sf", "sub", "subs", "submarine fleet", "submarine fleets"),
}
WORKS = ("yard", "shipyard", "coal", "coaling", "station", "rail", "railway", "canal")
NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LIST_MARK = re.compile(r"^(?:[0-9]{1,2}[.)]|[-–•*])\s*")
PRICE = re.compile(r",? *£ ?[0-9]+ ?m?$")
# The printed order form's words for each order, which players copy, and the verb that they stand for.
LONGHAND = {
    r"build (?:a )?section of railway": "rail",
    r"survey (?:a |the )?canal(?: site)?": "survey",
    r"dig (?:a |the )?canal": "dig",
    r"buy (?:a )?force": "buy",
    r"build the ship that another power has asked for": "build the ship",
    r"stir up(?: a)?": "revolt",
    r"move forces": "move",
    r"seek (?:a )?protectorate": "protect",
    r"take possession": "take",
    r"put down(?: a| the)?": "suppress",
    r"send ships to fight for(?: a sea)?": "contest",
    r"oppose (?:another power['’]s|an|the) expedition": "oppose",
    r"join (?:a|the) war": "join",
    r"send forces to (?:a|the) war(?: that others began)?": "defend",
    r"intercept the enemy(?: at sea)?": "intercept",
}
SMALL_WORDS = dict.fromkeys(
    [
        *("with", "from", "to", "in", "at", "for", "on", "against", "and", "all"),
        *NUMERALS,
        *WORKS,
        *re.findall("[a-z]{3,}", " ".join(LONGHAND)),
    ]
)
MOST_MENDINGS = 24
UNITS = re.compile(
    r"(?:the |an? )?(?:(?P<number>[0-9]{1,3})(?P<ordinal>st|nd|rd|th)?\s*x?\s*|(?P<all>all ))?(?P<kind>.*)"
)


@dataclass(frozen=True)
class Verb:
    """The first of `words` is the one taught."""

    words: tuple[str, ...]
    example: str
    read: Callable[[Sheet, str], Reading]


def read_line(sheet: Sheet, line: str) -> Reading:
    """The orders that a line stands for, each as its kind and its values. Nothing doubtful is guessed."""
    try:
        return _read(sheet, line)
    except Refusal:
        # A slip in one of the small words runs the parts of an order together, and another word would get the blame.
        for typed, meant, mended in islice(_mendings(line), MOST_MENDINGS):
            try:
                _read(sheet, mended)
            except Refusal:
                continue
            raise Refusal(f"“{typed}” is not understood here. Did you mean “{meant}”?") from None
        raise


def _mendings(line: str) -> Iterator[tuple[str, str, str]]:
    """Each word that is one slip from a small word, with that word and the line as it would then be."""
    words = line.casefold().split()
    for at, word in enumerate(words[:MOST_MENDINGS]):
        for meant in SMALL_WORDS if word not in SMALL_WORDS and word.isalpha() else ():
            if abs(len(word) - len(meant)) <= 1 and _less_a_letter(word) & _less_a_letter(meant):
                yield word, meant, " ".join([*words[:at], meant, *words[at + 1 :]])


def _less_a_letter(word: str) -> set[str]:
    return {word[:cut] + word[cut + 1 :] for cut in range(len(word) + 1)}


def _read(sheet: Sheet, line: str) -> Reading:
    first, _, rest = _shorthand(line).partition(" ")
    # "Build" is only taken whole, which leaves "b" to mean "buy".
    known = {word: verb for verb in VERBS for word in verb.words if word != "build" or word == first}
    return _one(first, known, "an order").read(sheet, rest)


def _shorthand(line: str) -> str:
    """Without its number, its price or the long name of its order."""
    text = PRICE.sub("", LIST_MARK.sub("", " ".join(line.casefold().split()).strip(" .")))
    for phrase, verb in LONGHAND.items():
        text = re.sub(rf"^{phrase}[:,]?(?= |$)", verb, text)
    return text


def _one(typed: str, known: Mapping[str, T], noun: str) -> T:
    """By its whole name, or by a beginning that fits only one thing."""
    wanted, folded = (
        fold(typed.removeprefix("the ")),
        {fold(name.casefold().removeprefix("the ")): name for name in known},
    )
    if not wanted:
        raise Refusal(f"This needs {noun}.")
    names = [folded[wanted]] if wanted in folded else [name for key, name in folded.items() if key.startswith(wanted)]
    fits = {id(known[name]): name for name in reversed(names)}
    if len(fits) == 1:
        return known[names[0]]
    if fits:
        raise Refusal(f"“{typed}” could be {' or '.join(sorted(fits.values())[:5])}.")
    guess = None if noun == "a power" and is_a_country(typed) else closest(wanted, folded)
    raise Refusal(f"“{typed}” is not {noun}." + (f" Did you mean {folded[guess]}?" if guess else ""))


def _split(text: str, *keywords: str) -> tuple[str, str]:
    """Before and after the first of these words."""
    before, *after = re.split(rf"(?:^| )(?:{'|'.join(keywords)})(?: |$)", text, maxsplit=1)
    return before.strip(), "".join(after).strip()


def _bare(text: str) -> str:
    return re.sub(r"^(?:(?:in|on|at|to|of|over|for|war|revolt|station|agent|an?) )+", "", text)


def _area(sheet: Sheet, text: str, *, sea: bool | None = False) -> Area:
    areas = [area for area in sheet.state.rows(Area) if sea in (None, area.is_sea)]
    return _one(_bare(text), {area.name: area for area in areas} | _spare_keys(areas), "a sea" if sea else "an area")


def _spare_keys(areas: Iterable[Area]) -> dict[str, Area]:
    return {area.key: area for area in areas if fold(area.key) != fold(area.name)}


def _power(sheet: Sheet, text: str) -> Team:
    teams, name = sheet.state.teams, _bare(text)
    # The other names are only taken whole, which leaves "un" to mean the United States.
    others = {fold(other): code for other, code in other_names({c: team.name for c, team in teams.items()}).items()}
    if code := others.get(fold(name.removeprefix("the "))):
        return teams[code]
    return _one(name, {**teams, **{team.name: team for team in teams.values()}}, "a power")


def _counted(text: str) -> tuple[ForceKind, int | None, bool]:
    """The kind, how many (None for all), and whether that number names one unit, as in "2nd EF"."""
    first, _, rest = text.strip().partition(" ")
    found = UNITS.fullmatch(f"{NUMERALS.index(first) + 1} {rest}" if first in NUMERALS else text.strip())
    assert found is not None
    if found["number"] and not int(found["number"]):
        raise Refusal(f"“{text}” is nothing at all. Leave it out.")
    kind = _one(found["kind"], {name: kind for kind, names in KINDS.items() for name in names}, "a kind of force")
    return kind, None if found["all"] else int(found["number"] or 1), bool(found["ordinal"])


def _items(text: str) -> list[str]:
    items = [item for item in map(str.strip, re.split(r",|\+| and ", text)) if item]
    if text and not items:
        raise Refusal("This needs a kind of force.")
    return items


def _forces(sheet: Sheet, text: str, target: Area, *, moving: bool = False) -> list[Force]:
    """Where the sheet does not say which units, those that cost least and are nearest go."""
    chosen: list[Force] = []
    for item in _items(text):
        units, source = _split(item, "from")
        kind, count, is_name = _counted(units)
        start = _area(sheet, source, sea=None) if source else None
        free = [f for f in free_forces(sheet) if f.type is kind and f not in chosen and start in (None, f.area)]
        free = [force for force in free if force.serial == count] if is_name else free
        wanted = 1 if is_name else count or max(1, len(free))
        if len(free) < wanted:
            raise Refusal(
                f"“{item}”: {sheet.team.in_words} has {'no such unit' if not free else f'only {len(free)}'} free."
            )
        chosen += sorted(free, key=lambda force: _effort(sheet, force, target, moving))[:wanted]
    return sorted(chosen, key=lambda force: force.made)


def _effort(sheet: Sheet, force: Force, target: Area, moving: bool) -> tuple[bool, int, int]:
    state, turn = sheet.state, sheet.turn
    try:
        length = len(operation_route(state, force, target, turn=turn).areas)
        cost = (move_cost if moving else operation_cost)(state, force, target, turn=turn)
    except Refusal:
        return True, 0, 0
    return moving and force.area == target, cost, length


def _buy(sheet: Sheet, text: str) -> Reading:
    units, place = _split(text, "in", "at", "for")
    if len(_items(units)) > 1:
        raise Refusal("Buy each kind of force on a line of its own.")
    kind, count, is_name = _counted(units)
    if is_name or not 1 <= (count or 0) <= MOST_OF_A_KIND:
        raise Refusal(f"Buy from 1 to {MOST_OF_A_KIND} on a line.")
    homes = board.homeland(sheet.state, sheet.team)
    ports = [yard.area for yard in working_yards(sheet.state, sheet.team, sheet.turn)] or homes
    usual = [sea for port in ports for sea in board.seas_beside(sheet.state, port)] if kind.is_ship else homes
    area = _area(sheet, place, sea=kind.is_ship) if place or not usual else usual[0]
    return [("forces.buy", {"kind": kind, "area": area})] * (count or 0)


def _build(sheet: Sheet, text: str) -> Reading:
    """As in "build a railway in Anatolia", "build 2 cruisers" or "build a cruiser for Japan"."""
    what = re.sub(r"^(?:an?|the) ", "", text)
    first, _, rest = what.partition(" ")
    if first in WORKS:
        return _read(sheet, what)
    if first == "ship":
        units, name = _split(rest, "for") if "for" in rest.split() else ("", rest)
        return _build_to_order(sheet, units, _power(sheet, name) if name else None)
    units, name = _split(text, "for")
    if name and _counted(units)[0].is_ship and (buyer := _customer(sheet, name)):
        return _build_to_order(sheet, units, buyer)
    return _buy(sheet, text)


def _asked_for(sheet: Sheet) -> list[ShipDeal]:
    """The ships that other powers want from this turn's sheet, and that are not yet on it."""
    asked = (deal for deal in open_deals(sheet.state) if deal.seller == sheet.team and deal.force is None)
    return [deal for deal in asked if deal.turn == sheet.turn and not sheet.others(BUILD_TO_ORDER, deal=deal.key)]


def _customer(sheet: Sheet, name: str) -> Team | None:
    """A ship may also be built "for" a sea, so a power's first letters count only if it has asked for one."""
    try:
        power = _power(sheet, name)
    except Refusal:
        if _names_a_sea(sheet, name):
            return None
        seas = {fold(area.name) for area in sheet.state.rows(Area) if area.is_sea}
        powers = {fold(team.name) for team in sheet.state.teams.values()}
        if is_a_country(name) or (likest := closest(name, seas | powers)) in powers:
            raise
        if likest is None and not any(sea.startswith(fold(name)) for sea in seas):
            raise Refusal(f"“{name}” is neither a power nor a sea.") from None
        return None
    is_whole = is_a_country(name) or fold(name.removeprefix("the ")) in (fold(power.name), fold(power.code))
    return power if is_whole or any(deal.buyer == power for deal in _asked_for(sheet)) else None


def _names_a_sea(sheet: Sheet, name: str) -> bool:
    try:
        _area(sheet, name, sea=True)
    except Refusal:
        return False
    return True


def _build_to_order(sheet: Sheet, units: str, buyer: Team | None) -> Reading:
    """Of like ships for one buyer, the best paid is built first."""
    kind, count, _ = _counted(units) if units else (None, 1, False)
    deals = [deal for deal in _asked_for(sheet) if buyer in (None, deal.buyer) and kind in (None, deal.type)]
    if not deals:
        who, ship = buyer.at_start if buyer else "No power", kind.one if kind else "a ship"
        raise Refusal(
            f"{who} has {'not ' if buyer else ''}asked {sheet.team.in_words} for {ship} that is still to be ordered. "
            "The buyer must ask first, on its own screen."
        )
    if len(wanted := dict.fromkeys(f"{deal.ship} for {deal.buyer.in_words}" for deal in deals)) > 1:
        raise Refusal(f"That could be {' or '.join(wanted)}. Say which.")
    if (count or 0) > len(deals):
        raise Refusal(f"{deals[0].buyer.at_start} is waiting for only {deals[0].type.counted(len(deals))}.")
    return [(BUILD_TO_ORDER, {"deal": deal.key}) for deal in sorted(deals, key=lambda deal: -deal.price)[:count]]


def _at(action: str, **values: Any) -> Callable[[Sheet, str], Reading]:
    return lambda sheet, text: [(action, {**values, "area": _area(sheet, text)})]


def _canal(action: str) -> Callable[[Sheet, str], Reading]:
    return lambda sheet, text: [
        (action, {"canal": _one(_bare(text), {each.name: each for each in sheet.state.rows(Passage)}, "a canal")})
    ]


def _sending(action: str, *, sea: bool = False, **values: Any) -> Callable[[Sheet, str], Reading]:
    def read(sheet: Sheet, text: str) -> Reading:
        place, units = _split(text, "with")
        area = _area(sheet, place, sea=sea)
        if not units and action != "revolts.suppress":
            raise Refusal("Say which forces go, as in “with 2 ef, 1 cruiser”.")
        return [(action, {**values, "area": area, "forces": _forces(sheet, units, area)})]

    return read


def _move(sheet: Sheet, text: str) -> Reading:
    units, place = _split(text, "to")
    area = _area(sheet, place, sea=None)
    return [("forces.move", {"area": area, "forces": _forces(sheet, units or "?", area, moving=True)})]


def _post(sheet: Sheet) -> TeamPost:
    return first_senior_post(sheet.state, sheet.team)


def _declare(sheet: Sheet, text: str) -> Reading:
    quarrel, units = _split(text, "with")
    enemy, place = _split(_bare(quarrel), "in")
    if enemy and not place:
        raise Refusal("Say where the war is fought, as in “Spain in Cuba”.")
    power, area = _power(sheet, enemy), _area(sheet, place, sea=None)
    return [
        ("war.declare", {"enemy": power, "area": area, "forces": _forces(sheet, units, area), "post": _post(sheet)})
    ]


def _war_against(sheet: Sheet, text: str) -> tuple[War, Team, list[Force]]:
    quarrel, units = _split(text, "with")
    name, place = _split(_split(quarrel, "against")[1] or quarrel, "in")
    enemy, theatre = _power(sheet, name), _area(sheet, place) if place else None
    fought = [war for war in wars.open_wars(sheet.state) if wars.belligerent(sheet.state, war, enemy)]
    if len(fought := [war for war in fought if theatre in (None, war.theatre)]) != 1:
        raise Refusal(
            f"{enemy.at_start} is in more than one war: say where."
            if fought
            else f"{enemy.at_start} is in no such war."
        )
    return fought[0], enemy, _forces(sheet, units, fought[0].theatre)


def _join(sheet: Sheet, text: str) -> Reading:
    war, enemy, forces = _war_against(sheet, text)
    return [("war.join", {"war": war, "enemy": enemy, "forces": forces, "post": _post(sheet)})]


def _defend(sheet: Sheet, text: str) -> Reading:
    war, _, forces = _war_against(sheet, text)
    if not forces:
        raise Refusal("Say which forces go, as in “with 2 armies”.")
    return [("war.reinforce", {"war": war, "forces": forces})]


VERBS = (
    Verb(("buy", "raise"), "2 ef in Ireland", _buy),
    Verb(("build",), "1 cruiser for Japan", _build),
    Verb(("yard", "shipyard"), "Ireland", _at("works.build", kind=WorkKind.SHIPYARD)),
    Verb(("coal", "coaling", "station"), "Ceylon", _at("works.build", kind=WorkKind.COALING_STATION)),
    Verb(("rail", "railway"), "Anatolia", _at("railways.build")),
    Verb(("survey",), "Panama", _canal("canals.survey")),
    Verb(("dig", "canal"), "Panama", _canal("canals.dig")),
    Verb(("agent", "send"), "Congo", _at("agents.send")),
    Verb(("invest",), "Egypt", _at("investments.place")),
    Verb(("revolt", "stir"), "Algeria", _at("revolts.inspire")),
    Verb(("move",), "1 ef from Punjab to Aden", _move),
    Verb(("protect", "protectorate"), "Egypt", _at("claims.protectorate")),
    Verb(("take", "possess", "possession", "annex", "capture"), "Congo with 2 ef, 1 cs", _sending("claims.possession")),
    Verb(("suppress", "crush"), "Bengal with 2nd ef", _sending("revolts.suppress")),
    Verb(("war", "declare"), "Spain in Cuba with 1 army, all fleets", _declare),
    Verb(("contest",), "North Sea with 2 fleets", _sending("war.contest_sea", sea=True)),
    Verb(("join",), "against Russia with 1 army", _join),
    Verb(("defend", "reinforce"), "against Spain with 2 armies", _defend),
    Verb(("intercept",), "Red Sea with 1 cs", _sending("war.intercept", sea=True)),
    Verb(("oppose", "intervene"), "Congo with 1 ef", _sending("claims.intervene")),
)
