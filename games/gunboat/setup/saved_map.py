"""A running game's map, written back into its scenario."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from engine.core.calendar import sheet_turn
from engine.store.state import State
from engine.tables.drafts import Draft
from engine.tables.injects import INJECTS, read_turn
from engine.tables.names import fold
from engine.tables.opening import open_stored
from engine.tables.problems import refusal
from engine.tables.rows import LONGEST_TEXT
from engine.tables.shelf import SETTINGS
from finance.selectors import cash_of, proforma_of
from games.gunboat.rulebook.selectors import settings
from games.gunboat.scenario import diplomacy, engineering, politics
from games.gunboat.scenario.areas import AREAS
from games.gunboat.scenario.contents import Scenario
from games.gunboat.scenario.editing import fill_in
from games.gunboat.scenario.pieces import FORCES, INVOLVEMENTS, WORKS
from games.gunboat.scenario.powers import OFFICES, POWERS
from games.gunboat.scenario.reader import TABLES, read_tables
from mapboard.models import Area, Force, Involvement, Passage, Work
from mapboard.rules.kinds import Status, WorkKind
from mapboard.rules.own_maps import STORED_ENCODING
from mapboard.rules.topology import PassageKind
from mapboard.rules.values import area_value
from mapboard.selectors import board
from mapboard.selectors.passages import is_suitable
from teams.files import files_of
from teams.models import Office
from teams.selectors import power_of
from treaties.rules import LONGEST_TERM, STANDARD_FORMS, Form, fault_in_terms
from treaties.selectors.treaties import in_force, members_of, title_of

SavedRow = dict[str, object]

# Leaves room in a cell for a number that tells two treaties apart.
LONGEST_TITLE = LONGEST_TEXT - 5


def as_a_scenario(state: State) -> Draft:
    """Whatever is being built counts as finished. Wars, revolts, moods and Support are not carried over."""
    if not (files := files_of(state.game)):
        raise refusal("This game has no copy of its scenario to start from.")
    source = open_stored(files, STORED_ENCODING)
    scenario, draft = read_tables(source), Draft.of(source, TABLES)
    fill_in(draft, scenario)
    _calendar(state, draft, scenario)
    _powers(state, draft)
    _map(state, draft, scenario)
    _treaties(state, draft)
    return draft


def _calendar(state: State, draft: Draft, scenario: Scenario) -> None:
    rules, turn = settings(state), sheet_turn(state)
    year = rules.year_of(turn)
    changed = {
        "title": f"{state.game.title[:80]}, {year}",
        "first_year": year,
        "turns": max(1, state.calendar.last_turn - turn + 1),
        "submarines_turn": max(1, rules.submarines_turn - turn + 1),
        "dreadnoughts_turn": max(1, rules.dreadnoughts_turn - turn + 1),
        "max_involvements": max(rules.max_involvements, *(len(board.involvements(state, a)) for a in state.rows(Area))),
    }
    for name, value in changed.items():
        draft[SETTINGS].put(draft[SETTINGS].line_for("setting", name) or {}, "value", value)
    draft.fill(politics.DEATHS, (asdict(death) for death in scenario.politics.deaths if death.year >= year))
    to_come = [(line, read_turn(str(line["turn"])) - turn + 1) for line in draft[INJECTS].lines]
    draft.fill(INJECTS, [{**line, "turn": new} for line, new in to_come if new >= 1])


def _powers(state: State, draft: Draft) -> None:
    """The new game opens by paying its first year's income, so one that has been paid already is taken off."""
    for line in draft[POWERS].lines:
        if team := state.teams.get(line["key"]):
            paid = proforma_of(state, team, sheet_turn(state))
            draft[POWERS].put(line, "cash", cash_of(state, team) - (paid.net if paid else 0))
            draft[POWERS].put(line, "government", power_of(state, team).government)
    absent = [line for line in draft[POWERS].lines if line["key"] not in state.teams]
    spellings = {fold(line[column]) for line in absent for column in ("key", "name")}
    draft[OFFICES].lines = [line for line in draft[OFFICES].lines if fold(line["power"]) in spellings]
    for office in state.rows(Office):
        draft[OFFICES].add(power=office.team.code, post=office.post, title=office.title, character=office.character)


def _map(state: State, draft: Draft, scenario: Scenario) -> None:
    stakes = [row for row in state.rows(Involvement) if row.area.standing in (Status.INDEPENDENT, Status.PROTECTORATE)]
    carried = {row: board.live_units(state, row.area)[row.team.code] for row in stakes}
    draft.fill(INVOLVEMENTS, ({"power": r.team.code, "area": r.area.key, "investments": n} for r, n in carried.items()))
    in_table: Counter[Area] = Counter()
    for row, units in carried.items():
        in_table[row.area] += units
    notes = {area.key: area.note for area in scenario.areas}
    draft.fill(AREAS, (_area(state, area, in_table[area]) | {"note": notes[area.key]} for area in board.lands(state)))
    draft.fill(FORCES, _forces(state))
    for kind, table in WORKS.items():
        draft.fill(table, _works(state, kind))
    canals = [passage for passage in state.rows(Passage) if passage.kind == PassageKind.CANAL]
    draft.fill(
        engineering.CANAL_SITES,
        ({"canal": c.key, "suitable": is_suitable(state, c), "open": c.opens_turn is not None} for c in canals),
    )


def _treaties(state: State, draft: Draft) -> None:
    """Each with the powers that it still binds, for the rest of its term. One that has lost its point is left out."""
    for table in diplomacy.TABLES:
        draft.fill(table, [])
    played, titles = sheet_turn(state) - 1, set[str]()
    for treaty in in_force(state, *STANDARD_FORMS, turn=played + 1):
        parties, turns = [team.code for team in members_of(state, treaty)], (treaty.last_turn or 0) - played
        turns = min(turns, LONGEST_TERM)
        claims = [(power, key) for power, key in treaty.claims if board.areas(state)[key].status != Status.HOME]
        if treaty.type is Form.SPHERE:
            for power, key in (claim for claim in claims if claim[1] in treaty.binding_areas):
                _sphere(draft, {"power": power, "area": key, "name": treaty.name[:LONGEST_TEXT], "turns": turns})
            continue
        claims = [claim for claim in claims if claim[0] in parties]
        target = treaty.target.code if treaty.target else None
        war_turn = treaty.war_turn - played if treaty.war_turn and treaty.war_turn > played else None
        if fault_in_terms(treaty.type, parties, target, war_turn, treaty.secret) or (
            treaty.type is Form.CLAIM and not claims
        ):
            continue
        name = _unused((treaty.name or title_of(state, treaty))[:LONGEST_TITLE], titles)
        terms = {"turns": turns, "target": target, "war_turn": war_turn, "secret": treaty.secret}
        draft[diplomacy.TREATIES].add(name=name, form=treaty.form, parties=", ".join(parties), **terms)
        for power, key in claims:
            draft[diplomacy.CLAIMS].add(treaty=name, power=power, area=key)


def _sphere(draft: Draft, line: SavedRow) -> None:
    """A power's claim to an area is written once, so a later sphere takes the place of an earlier."""
    sheet = draft[diplomacy.SPHERES]
    sheet.lines = [each for each in sheet.lines if (each["power"], each["area"]) != (line["power"], line["area"])]
    sheet.add(**line)


def _unused(title: str, taken: set[str]) -> str:
    names = (title if number == 1 else f"{title} {number}" for number in range(1, len(taken) + 3))
    name = next(name for name in names if fold(name) and fold(name) not in taken)
    taken.add(fold(name))
    return name


def _area(state: State, area: Area, carried: int) -> SavedRow:
    """Investment that no Involvement carries, as in a Possession, becomes part of the base value."""
    return {
        "area": area.key,
        "holder": area.holder and area.holder.code,
        "status": area.status,
        "base": area_value(area.base, area.maximum, len(board.investments(state, area)) - carried),
        "maximum": area.maximum,
        "political": area.political,
        "defence": area.defence,
    }


def _forces(state: State) -> Iterator[SavedRow]:
    places = ((force, _station(state, force)) for force in state.rows(Force) if force.stage != Force.Stage.GONE)
    for (power, kind, area), count in Counter((f.team.code, f.kind, at.key) for f, at in places if at).items():
        yield {"power": power, "kind": kind, "area": area, "count": count}


def _station(state: State, force: Force) -> Area | None:
    """A scenario has ships at sea and troops on their own land: ships in port put out, and troops abroad go home."""
    own = [*board.homeland(state, force.team), *board.holdings(state, force.team)]
    if not force.type.is_ship:
        return force.area if force.area.holder == force.team else next(iter(own), None)
    waters = (sea for port in (force.area, *own) for sea in board.seas_beside(state, port))
    return force.area if force.area.is_sea else next(waters, None)


def _works(state: State, kind: WorkKind) -> Iterator[SavedRow]:
    for area, count in Counter(work.area for work in state.rows(Work) if work.kind == kind).items():
        if area.holder is None or (kind.gives_coal and not board.seas_beside(state, area)):
            continue
        if kind is not WorkKind.SHIPYARD:
            yield {"power": area.holder.code, "area": area.key}
        elif area.standing is Status.HOME:
            yield {"power": area.holder.code, "area": area.key, "count": count}
