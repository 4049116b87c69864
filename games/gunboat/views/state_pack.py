"""The state pack: all that Control needs to carry on by hand. It holds every secret."""

from collections import Counter
from collections.abc import Iterator

from django.http import HttpRequest
from django.template.loader import render_to_string

from engine.audience import Role, Viewer
from engine.gametype import Context
from engine.models import Entry, Hold, Matter, NewsItem, Order, Ruling, Team
from engine.policy import with_own_styles
from engine.selectors.choices import decisions
from engine.selectors.clock import date_of
from engine.selectors.orders import kind_of
from engine.selectors.rolls import OpenRoll, open_rolls
from engine.state import State
from engine.wording import counted, listed, names_of, sentence
from finance.rules import net_of
from finance.selectors import proforma_of, reserved_by
from games.gunboat.models import Effect, Idea, Mission, Note, Prospect
from games.gunboat.selectors import effects, politics, wars
from games.gunboat.selectors.claims import claim_lines
from games.gunboat.selectors.income import audited_lines
from games.gunboat.selectors.missions import alive, open_missions, staying
from games.gunboat.selectors.shipbuilding import open_deals
from games.gunboat.views import paper
from mapboard.models import Area, Grant, Invention, Involvement, Passage
from mapboard.rules.kinds import Access, ForceKind
from mapboard.selectors import board
from mapboard.selectors.passages import Waterway, waterway
from mapboard.selectors.survey import current_value, knowers
from teams.models import WorldEvent
from teams.selectors import government_name, office_at, offices_of, power_of
from treaties.selectors.articles import gist_of
from treaties.selectors.causes import live_causes
from treaties.selectors.treaties import in_force, members_of, term_of

RULES = (
    "income",
    "investment",
    "protectorate",
    "possession",
    "revolts",
    "sea-battles",
    "clashes",
    "major-wars",
    "peace",
    "support",
)


def state_pack(state: State) -> str:
    return with_own_styles(render_to_string("paper/state_pack.html", contents(state) | {"standalone": True}))


def page(viewer: Viewer, request: HttpRequest) -> Context:
    return contents(viewer.state)


def contents(state: State) -> Context:
    viewer = Viewer(state, Role.CONTROL)
    orders = state.fetch(state.query(Order).filter(status=Order.Status.SAVED))
    powers = [_power(state, team, orders) for team in state.teams.values()]
    return {
        **paper.printed(state),
        **paper.price_tables(state),
        **paper.map_context(state),
        "turn": state.turn,
        "last_turn": state.calendar.last_turn,
        "period": state.period,
        "periods": state.timetable.periods,
        "as_at": state.query(Entry).filter(number=state.game.head).values_list("at", flat=True).first(),
        "powers": powers,
        "business": [(title, lines) for title, lines in _business(viewer) if lines],
        "regions": _gazetteer(state),
        "topics": paper.topics(state, *RULES),
    }


def _power(state: State, team: Team, orders: list[Order]) -> Context:
    due = state.turn + (proforma_of(state, team, state.turn) is not None)
    lines = audited_lines(state, team, due)
    works = [work for area in board.holdings(state, team) for work in board.works(state, area)]
    stakes = [(row.area, board.live_units(state, row.area)[team.code]) for row in _involvements(state, team)]
    own = sorted((order for order in orders if order.team == team), key=lambda order: (order.turn, order.rank))
    return paper.grid_row(state, team) | {
        "government": government_name(state, power_of(state, team).kind),
        "offices": offices_of(state, team),
        "reserved": reserved_by(state, team),
        "due": date_of(state, due),
        "lines": lines,
        "net": net_of(lines),
        "works": [
            (label, _tallied(Counter(work.area.name for work in works if work.label == label)))
            for label in sorted({work.label for work in works})
        ],
        "involved": ", ".join(f"{area.name} ({counted(n, 'unit')})" if n else area.name for area, n in stakes),
        "inventions": listed(ForceKind(row.kind).plural for row in state.grouped(Invention, "team_id", team.id)),
        "orders": [(order, date_of(state, order.turn), kind_of(state, order).lock) for order in own],
    }


def _involvements(state: State, team: Team) -> list[Involvement]:
    return sorted(state.grouped(Involvement, "team_id", team.id), key=lambda row: row.area.name)


def _tallied(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def _business(viewer: Viewer) -> Iterator[tuple[str, list[str]]]:
    state = viewer.state
    yield "Wars, claims and fights", [*_campaigns(viewer), *_missions(state)]
    yield (
        "Open choices",
        [
            f"{each.team.name if each.team else 'Control'}: {sentence(each.title)} "
            f"By {each.due}, or else: {each.default}."
            for each in decisions(viewer)
        ],
    )
    yield "Dice not yet applied", [_die(roll) for roll in open_rolls(viewer)]
    yield "Paper sheets in hand", [f"{hold.team.name}." for hold in state.rows(Hold) if hold.team]
    held = state.fetch(state.query(NewsItem).filter(number=None, removed=False))
    yield "News not yet published", [f"{sentence(item.headline)} {item.body}" for item in held]
    yield "On the desk", [matter.text for matter in state.fetch(state.query(Matter).filter(open=True))]
    yield (
        "Treaties in force",
        [
            f"{'SECRET ' * each.secret}{each.type.label}, {term_of(state, each)}: "
            f"{names_of(members_of(state, each))}. {gist_of(state, each)}".strip()
            for each in in_force(state)
        ],
    )
    yield (
        "Casus belli",
        [
            f"{cause.holder.name} against {cause.against.name}, {cause.grade}, until the wars of "
            f"{date_of(state, cause.last_turn)}: {sentence(cause.why)}"
            for cause in live_causes(state)
        ],
    )
    yield (
        "Access and deals",
        [
            *(f"{row.team.name} to {row.guest.name}: {Access(row.kind).label.lower()}." for row in state.rows(Grant)),
            *(f"{d.seller.name} to {d.buyer.name}: {d.ship} for £{d.price}M, not yet done." for d in open_deals(state)),
        ],
    )
    yield "Straits and canals", [_waterway(waterway(viewer, passage)) for passage in state.rows(Passage)]
    yield "TEAMs drawn for step 12", [f"{row.team.name} in {row.area.name}." for row in state.rows(Prospect)]
    yield (
        "World events drawn for step 13",
        [
            f"{sentence(event.headline)} {politics.effects_in_words(state, event)}"
            for event in politics.events_at(state, WorldEvent.Stage.DRAWN)
        ],
    )
    yield "The death list", list(_deaths(viewer))
    yield "Effects", [f"{e.name}, on {_about(e)}: {effects.terms_of(state, e)}." for e in effects.lasting(state)]
    yield "Bright ideas", [f"{each.team.name}: {each.text} {each.terms}" for each in state.rows(Idea) if each.is_open]
    yield "Rulings", [f"{sentence(each.question)} {each.answer}" for each in state.rows(Ruling)]
    yield "Notes", [f"{_about(note)}: {note.text}" for note in state.rows(Note)]


def _die(roll: OpenRoll) -> str:
    whose = f" ({roll.team.name})" if roll.team else ""
    if roll.face is not None:
        return f"{roll.title}{whose}: it shows {roll.face}. {roll.meaning}"
    test = roll.test
    need = f", needing {test.target} or {'less' if test.roll_under else 'more'} with {test.bonus:+}" if test else ""
    return f"{roll.title}{whose}: a {roll.die.name} to throw{need}."


def _about(row: Effect | Note) -> str:
    return " in ".join(each.name for each in (row.team, row.area) if each)


def _campaigns(viewer: Viewer) -> Iterator[str]:
    state = viewer.state
    for war in wars.open_wars(state):
        sides = (names_of(side) for side in wars.sides_of(state, war))
        yield f"War in {war.theatre.name}: {' against '.join(sides)}. {' '.join(war.terms)}"
    for line in claim_lines(viewer):
        if line.stage in ("declared", "rolled") and line.test:
            rolled = f", and has rolled {line.outcome.face}" if line.outcome else ""
            need = f"It needs {line.test.target} on a d10 with {line.test.bonus:+}{rolled}."
            yield f"{line.team.name} in {line.area_name}: {line.aim.label}. {need}"
    for fight in wars.open_fights(state):
        yield f"{fight.title}: {'rolled, but not applied' if fight.verdict else 'ready to roll'}."


def _missions(state: State) -> Iterator[str]:
    errands = {"move": "moving to", "claim": "claiming", "oppose": "opposing in", "war": "at war in", "sea": "holding"}
    parties: dict[tuple[Team, str, Area], list[Mission]] = {}
    for mission in alive(open_missions(state)):
        parties.setdefault((mission.team, errands[mission.task], mission.area), []).append(mission)
    for mission in (*staying(state, state.turn), *staying(state, state.turn + 1)):
        parties.setdefault((mission.team, "beaten, and staying to fight again in", mission.area), []).append(mission)
    for (team, errand, area), party in parties.items():
        owing = sum(mission.cost for mission in party if not mission.paid)
        cost = f" (£{owing}M not yet paid)" if owing else ""
        yield f"{team.name}: {board.in_words(mission.force for mission in party)} {errand} {area.in_words}{cost}."


def _waterway(way: Waterway) -> str:
    stage = {"open": "open", "building": f"opens in {way.opens}"}.get(way.stage)
    stage = stage or f"a site, {'suitable' if way.suitable else 'unsuitable'}"
    shut = "".join(f" {by.name} closes it to {names_of(teams)}." for by, teams in way.closures)
    return f"{way.name}, at {names_of(way.shores)}: {stage}.{shut}"


def _deaths(viewer: Viewer) -> Iterator[str]:
    state = viewer.state
    by_turn: dict[int, list[str]] = {}
    for death in politics.death_list(viewer):
        if not death.announced and (office := office_at(state, death.team, death.post)):
            heir = f" (then {death.successor})" if death.successor else ""
            by_turn.setdefault(death.turn, []).append(f"{death.team.name}, {office.title}{heir}")
    return (f"{date_of(state, turn)}: {'; '.join(dead)}." for turn, dead in sorted(by_turn.items()))


def _gazetteer(state: State) -> list[tuple[str, list[Context]]]:
    regions: dict[str, list[Context]] = {}
    for area in sorted(board.lands(state), key=lambda area: (area.region, area.name)):
        line = {
            "area": area,
            "value": current_value(state, area, state.turn + 1),
            "notes": "; ".join(_notes(state, area)),
        }
        regions.setdefault(area.region, []).append(line)
    return list(regions.items())


def _notes(state: State, area: Area) -> Iterator[str]:
    if area.revolt_since is not None:
        yield f"IN REVOLT since {date_of(state, area.revolt_since)}"
    if area.disputed:
        yield "trade war"
    units, involved = board.live_units(state, area), {row.team.code for row in board.involvements(state, area)}
    for code, team in state.teams.items():
        if units[code] or code in involved:
            yield f"{team.name} {counted(units[code], 'unit') if units[code] else 'involved'}"
    for label, count in Counter(work.label.lower() for work in board.works(state, area)).items():
        yield label if count == 1 else counted(count, label)
    for attitude in board.attitudes(state, area):
        yield f"{attitude.mood} to {attitude.team.name if attitude.team else 'all'}"
    if not area.charted and (once := sorted(knowers(state, area).codes - involved)):
        yield f"also known to {listed(state.teams[code].name for code in once)}"
