"""The sheets `actions` and `votes`."""

import re
from dataclasses import replace
from functools import partial

from engine.tables.names import Vocabulary
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import Row
from games.workbook.formulas import types
from games.workbook.formulas.checking import HOLDERS, Checked, Names, suggestion
from games.workbook.formulas.glossary import WORLD, Audience
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.tree import FormulaError, Literal, held_by
from games.workbook.formulas.types import Base, Type
from games.workbook.formulas.working import FigureSource
from games.workbook.formulas.world import Sort, Thing, team_of
from games.workbook.scenario import cells
from games.workbook.scenario.audiences import audience, set_named
from games.workbook.scenario.formula_cells import FormulaCells
from games.workbook.scenario.reading import FIXED_NAMES, choice, optional
from games.workbook.scenario.records import CONTROL, HALL, Ask, Asking, Cost, Settled, Vote, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.scenario.sheets import LONGEST_TEXT

FORM_FIELDS = ("acting", "confirmed", "person", "real_dice", "roll_later", "waiver")
MOST_ASKS = 12
_QUOTES = set('"“')
_NAMED = re.compile(r"([^:]+):(.+)")
_BARE_CHANCE = re.compile(r"=? ?\d[\d.,]*+ ?(?:[%+]|(?:/|in) ?\d++)?|=? ?\.\d++")
_NEXT_NAMED = re.compile(r", ?\w++ ?:")


def name_of_ones_own(text: str) -> str:
    """For an ask or a let."""
    name = cells.key(text.strip())
    if name in FIXED_NAMES or name.isdigit():
        raise Unreadable(f"{name} already means something in a formula. Choose another name, such as target or amount.")
    return name


def phase_names(book: Rulebook) -> Vocabulary[str]:
    return Vocabulary("a phase", {phase.key: phase.name for phase in book.phases})


def outline(row: Row, key: str, book: Rulebook) -> WorkbookAction:
    """All but its formulas' checks, which need every action's asks."""
    phases = phase_names(book)
    return WorkbookAction(
        key=key,
        name=row.text("name"),
        who=audience(row, "who", book),
        phases=optional(row, "phase", lambda text: tuple(map(phases.find, cells.parts(text)))) or (),
        asks=_asks(row, book),
        limit=row.number("limit", least=1) if row["limit"] else None,
        settled=choice(row, "settled", "a way to be settled", Settled.NOW, {each.value: each for each in Settled}),
        row=row.position,
    )


def actors(who: Audience, book: Rulebook) -> dict[str, Type]:
    """`team` and `role`. Control's own button has neither."""
    if not who:
        return dict.fromkeys(("team", "role", "actor"), types.UNKNOWN)
    seats = book.seats_in(who) - {CONTROL, HALL}
    things = [book.glossary.things[seat] for seat in seats]
    team = Type(Base.THING, frozenset(map(team_of, things)))
    roles = frozenset(thing for thing in things if thing.sort is Sort.ROLE)
    return {"team": team, "actor": team, "role": Type(Base.THING, roles)} if seats else {}


def names_in(action: WorkbookAction, book: Rulebook) -> dict[str, Type]:
    return actors(action.who, book) | {ask.name: _type_of(ask, book) for ask in action.asks}


def _type_of(ask: Ask, book: Rulebook) -> Type:
    if ask.kind is not Asking.MEMBER:
        return types.NUMBER if ask.kind is Asking.NUMBER else Type(Base.TEXT, choices=ask.choices)
    if not ask.among:
        return types.UNKNOWN
    try:
        holder = held_by(ask.where.tree) if ask.where else None
    except FormulaError:
        holder = None
    return Type(Base.THING, book.glossary.members[ask.among], holder.word if holder else "", in_sight=True)


def _asks(row: Row, book: Rulebook) -> tuple[Ask, ...]:
    found: dict[str, Ask] = {}
    parts = cells.parts(row.text("asks", default="", longest=LONGEST_TEXT), ";")
    if len(parts) > MOST_ASKS:
        row.complain("asks", f"There are more asks than the limit of {MOST_ASKS}.")
    for part in parts[:MOST_ASKS]:
        try:
            if not (named := _NAMED.fullmatch(part)):
                raise Unreadable(f"{shortened(part)}: write each ask as NAME: TYPE, as in height: number 1 to 3.")
            if (name := name_of_ones_own(named[1])) in found:
                raise Unreadable(f"Two asks are called {name}.")
            if name in FORM_FIELDS:
                raise Unreadable(f"{name} is a field of every action's form. Choose another name, as {name}_1.")
            # Should its type be wrong, its name is still known, and draws no more complaints.
            found[name] = Ask(name, Asking.MEMBER)
            found[name] = _ask(name, named[2].strip(), book)
        except Unreadable as error:
            row.complain("asks", error)
    return tuple(found.values())


def _ask(name: str, text: str, book: Rulebook) -> Ask:
    word, _, rest = text.partition(" ")
    if word.lower() == Asking.NUMBER:
        ends = re.fullmatch(r"(?:from )?(.+?) to (.+)", rest or "0 to 1000000", re.IGNORECASE)
        if not ends:
            least, most = figures if len(figures := re.findall("[0-9]{1,9}", rest)) == 2 else (1, 3)
            raise Unreadable(f"{shortened(text)}: write it as number {least} to {most}.")
        return Ask(name, Asking.NUMBER, Formula(ends[1]), Formula(ends[2]))
    if text.lower() == Asking.TEXT:
        return Ask(name, Asking.TEXT)
    if word.lower() == Asking.CHOICE:
        choices = tuple(each.strip('"“”') for each in cells.parts(rest, "/"))
        if len(choices) < 2 or len({each.casefold() for each in choices} - {""}) < len(choices):
            raise Unreadable(f"{shortened(text)}: write two or more different choices, as in choice ally / attack.")
        return Ask(name, Asking.CHOICE, choices=choices)
    among, *where = re.split(r" where\b", text, maxsplit=1, flags=re.IGNORECASE)
    if word.lower() not in book.glossary.sets and (guess := suggestion(word.lower(), ["number", "text", "choice"])):
        raise Unreadable(f"{shortened(word)} is not a type of ask.{guess}")
    return Ask(name, Asking.MEMBER, among=set_named(among, book), where=Formula(where[0].strip()) if where else None)


def checked(row: Row, action: WorkbookAction, formulas: FormulaCells) -> WorkbookAction:
    book = formulas.book
    seats, before, names = book.seats_in(action.who) - {HALL}, actors(action.who, book), names_in(action, book)
    for ask in action.asks:
        _check_ask(row, ask, action, before, formulas)
    needs, read = formulas.cell(row, "needs", names, Base.CONDITION)
    formulas.forbid_secrets(row, "needs", read, seats)
    texts = {}
    for column, known in (("refusal", names), ("text", before)):
        texts[column], read = formulas.text(row, column, known)
        formulas.warn_of_secrets(row, column, read, seats, ("team", "role"))
    succeeds = _succeeds(row, names, formulas)
    cost = _costs(row, action, names, formulas)
    return replace(action, needs=needs, refusal=texts["refusal"], text=texts["text"], succeeds=succeeds, cost=cost)


def _succeeds(row: Row, names: Names, formulas: FormulaCells) -> Formula | None:
    """Any number but 0 is true, so a bare chance would never fail."""
    if (bare := _BARE_CHANCE.fullmatch(row["succeeds"])) and bare[0].lstrip("= ") not in ("0", "1"):
        advice = "Write a throw of the dice: D(1, 100) <= 50 works half the time, and D(1, 6) >= 5 one time in three."
        row.complain("succeeds", f"{shortened(bare[0])} is a number, and not a test that can fail. {advice}")
        return None
    return formulas.cell(row, "succeeds", names, Base.CONDITION, dice=True)[0]


def _check_ask(row: Row, ask: Ask, action: WorkbookAction, names: Names, formulas: FormulaCells) -> None:
    book = formulas.book
    seats = book.seats_in(action.who) - {HALL}
    read = [formulas.check(row, "asks", end, names, Base.NUMBER) for end in (ask.least, ask.most) if end]
    if ask.least and ask.most and not any(each.errors for each in read):
        match ask.least.tree, ask.most.tree:
            case Literal(value=int(least)), Literal(value=int(most)) if least > most:
                row.complain("asks", f"{ask.name} runs from {least} down to {most}. Put the smaller first.")
    if ask.where:
        read.append(formulas.check(row, "asks", ask.where, {**names, "each": _type_of(ask, book)}, Base.CONDITION))
    if ask.among in book.glossary.groups:
        read.append(Checked(readings=[types.SecretRead(FigureSource.GROUP, frozenset([ask.among]))]))
    for each in read:
        formulas.forbid_secrets(row, "asks", each, seats)
    if not (ask.where and not read[0].errors and held_by(ask.where.tree)):
        items = [book.item[each.key] for each in book.glossary.sets.get(ask.among, ()) if each.sort is Sort.ITEM]
        hidden = [item for item in items if not item.endless and not item.deck and seats - book.seats_in(item.seen_by)]
        if item := next((item for item in hidden if any(not lot.holder for lot in item.lots)), None):
            message = f"Copies of {item.name} that nobody holds are secret, so {ask.name} will not offer them."
            formulas.reading.warn(row, "asks", f"{message} Set the item's seen_by to all, or its copies to any.")


def _costs(row: Row, action: WorkbookAction, names: Names, formulas: FormulaCells) -> tuple[Cost, ...]:
    found: dict[str, Cost] = {}
    for part in cells.parts(row.text("cost", default="", longest=LONGEST_TEXT), ";"):
        try:
            if not (named := _NAMED.fullmatch(part)):
                raise Unreadable(f"{shortened(part)}: write each cost as TRACK: FORMULA, as in grain: 2.")
            if _NEXT_NAMED.search(named[2]) and not _QUOTES & set(named[2]):
                raise Unreadable(f"{shortened(part)}: put a semicolon between costs, as in grain: 2; gold: 1.")
            cost = Cost(cells.as_key(named[1]), Formula(named[2].strip()))
            read = formulas.check(row, "cost", cost.amount, names, Base.NUMBER)
            read.readings.append(_purse(cost.track, names, formulas.book))
            if found.setdefault(cost.track, cost) is not cost:
                raise Unreadable(f"{cost.track} is here twice. Add the two together.")
            formulas.forbid_secrets(row, "cost", read, formulas.book.seats_in(action.who) - {HALL})
        except Unreadable as error:
            row.complain("cost", error)
    return tuple(found.values())


def _purse(key: str, names: Names, book: Rulebook) -> types.SecretRead:
    """To be told that one cannot pay is to learn something of the track."""
    if not (track := book.track.get(key)):
        raise Unreadable(f"{shortened(key)} is not a track.{suggestion(key, book.track)}")
    if track.formula:
        raise Unreadable(f"{track.name} is worked out by its formula, so nothing can be paid from it.")
    owners: frozenset[Thing] = book.glossary.members.get(track.of, frozenset())
    sort = next((owner.sort for owner in owners), "")
    if track.of not in (WORLD, "") and names.get("team") is not types.UNKNOWN:
        if sort not in HOLDERS:
            raise Unreadable(f"{track.name} is a track of {track.of}. A cost is paid from a team's or a player's.")
        if sort not in names or not names[sort].things & owners:
            raise Unreadable(f"Nobody who may do this has {track.name}, which is a track of {track.of}.")
    return types.SecretRead(FigureSource.TRACK, frozenset([key]), whose=sort)


def read_vote(row: Row, key: str, formulas: FormulaCells) -> Vote:
    book = formulas.book
    among = partial(audience, row, book=book)
    voters = among("voters")
    if voters and not book.holders_in(voters):
        row.complain("voters", "Nobody is among these voters. Name teams, kinds, roles or groups.")
    weight, read = formulas.cell(row, "weight", actors(voters if row.sound("voters") else (), book), Base.NUMBER)
    formulas.warn_of_secrets(row, "weight", read, book.everybody, ())
    return Vote(
        key=key,
        name=row.text("name"),
        voters=voters,
        weight=weight,
        passes=optional(row, "passes", cells.share),
        secret=row.flag("secret"),
        veto=among("veto", usual=()),
        chair=among("chair", usual=()),
    )
