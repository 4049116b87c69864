"""An addition is one more row of the workbook, so it is checked by the same reader, and is in the next download."""

import re
from itertools import chain, count
from typing import Any

from django.utils.text import slugify

from engine.core.acts import Act
from engine.core.audience import CONTROL, EVERYONE
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, Text, Whole, team_field
from engine.models import Team
from engine.refusals import Invalid, Refusal
from engine.seats.selectors import all_seats
from engine.store.state import State
from engine.tables.names import fold
from engine.tables.problems import ScenarioError
from engine.wording import counted
from games.workbook.editions import proposals, services
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.scenario.reading import RESERVED
from games.workbook.scenario.sheets import LONGEST_PASSAGE, LONGEST_TEXT, TABLES
from games.workbook.store.seats import book_of

MOST_RECORDED = 40
LONGEST_MADE_KEY = 20
_AS_IN_THE_SHEET = "As in the workbook's column."


def _cell(limit: int = 200) -> Text:
    return Text(limit, required=False, help_text=_AS_IN_THE_SHEET)


def _figure() -> Whole:
    return Whole(-LARGEST_TRACK, LARGEST_TRACK, required=False)


class _AddForm(ActionForm):
    key = Text(40, required=False, help_text="By default it is made from the name.")


class TrackForm(_AddForm):
    name = Text(100)
    of = Text(40, help_text="world, pairs or a set.")
    start, min, max = _figure(), _figure(), _figure()
    seen_by, unit, formula = _cell(), _cell(20), _cell(LONGEST_TEXT)
    tradable = Flag()


class ItemForm(_AddForm):
    name = Text(100)
    kind, copies, holder, at, deck, seen_by = _cell(), _cell(), _cell(), _cell(), _cell(), _cell()
    text = _cell(LONGEST_TEXT)
    tradable = Flag()


class RoleForm(_AddForm):
    title = Text(100)
    team = team_field()
    groups, briefing, secret_briefing = _cell(), _cell(LONGEST_PASSAGE), _cell(LONGEST_PASSAGE)


class TeamForm(_AddForm):
    name = Text(100)
    kind, colour, briefing = _cell(), _cell(), _cell(LONGEST_PASSAGE)


class ReplaceForm(ActionForm):
    upload = Text(40, help_text="What the Workbook page gives for a workbook that it has checked.")


def _free_key(state: State, name: str, noun: str) -> str:
    book = book_of(state)
    taken = {*RESERVED, *book.glossary.sets, *book.glossary.columns, *book.track, *book.action, *book.vote}
    taken |= {
        *book.decks,
        *book.glossary.tables,
        *all_seats(state),
        *(step.name for b in book.blocks for step in b.steps),
    }
    taken |= {ask.name for action in book.actions for ask in action.asks}
    taken |= {column for table in TABLES for column in (*table.columns, *table.optional_columns)}
    stem = re.sub("^[0-9_]+", "", slugify(name).replace("-", "_"))[:LONGEST_MADE_KEY].rstrip("_") or noun
    return next(key for key in chain([stem], (f"{stem}_{n}" for n in count(2))) if key not in taken)


def _add(act: Act, sheet: str, name: str, values: dict[str, Any]) -> Answer:
    noun = sheet.removesuffix("s")
    if sheet != "roles" and any(fold(each.name) == fold(name) != "" for each in getattr(book_of(act.state), sheet)):
        raise Invalid.field("name", f"There is already a {noun} of that name.".replace(" a i", " an i"))
    if values["key"].lower() in book_of(act.state).item:
        raise Invalid.field("key", "That key is already an item's.")
    key = values["key"].lower() or _free_key(act.state, name, noun)
    row = {column: value for column, value in (values | {"key": key}).items() if value not in ("", None)}
    try:
        proposal = proposals.with_row(act.state, sheet, row)
    except ScenarioError as error:
        first = error.problems[0]
        if first.table == sheet and first.column in values and first.column != "key":
            raise Invalid.field(first.column, first.message) from None
        raise Refusal(f"That would not fit the workbook. {first}") from None
    services.apply(act, proposal)
    act.record(f"Control adds the {noun} {name}.", EVERYONE if sheet == "teams" else CONTROL)
    cards = " Its join cards are ready to print." if sheet in ("teams", "roles") else ""
    return {"message": f"{name} is in the game.{cards}", "key": key}


def add_track(act: Act, **values: Any) -> Answer:
    return _add(act, "tracks", values["name"], values)


def add_item(act: Act, **values: Any) -> Answer:
    return _add(act, "items", values["name"], values)


def add_team(act: Act, **values: Any) -> Answer:
    return _add(act, "teams", values["name"], values)


def add_role(act: Act, *, team: Team, **values: Any) -> Answer:
    """A title that another team has is the same role, with its actions and its tracks."""
    roles, title = book_of(act.state).roles, values["title"]
    key = values["key"].lower() or next((role.key for role in roles if role.title.casefold() == title.casefold()), "")
    if any(role.key == key and role.team == team.code for role in roles):
        raise Invalid.field("title", f"{team.does('has')} that role already.")
    return _add(
        act,
        "roles",
        f"{title} of {team.name}",
        values | {"key": key or _free_key(act.state, title, "role")} | {"team": team.code},
    )


def replace(act: Act, *, upload: str) -> Answer:
    applied = services.apply(act, proposals.proposal_set_aside(upload))
    said, more = applied.changes[:MOST_RECORDED], len(applied.changes[MOST_RECORDED:])
    act.record("Control has corrected the game's workbook.", EVERYONE)
    act.record(" ".join([*said, *([f"There are {more} more changes."] if more else [])]), CONTROL)
    message = f"The corrected workbook is in force, with {counted(len(applied.changes), 'change')}."
    return {"message": message, "changes": applied.changes, "effects": applied.effects}


REPLACE = Action("workbook.replace", "Apply a corrected workbook", Who.CONTROL, ReplaceForm, replace, backup_first=True)
ACTIONS = (
    Action("workbook.add_track", "Add a track", Who.CONTROL, TrackForm, add_track),
    Action("workbook.add_item", "Add an item", Who.CONTROL, ItemForm, add_item),
    Action("workbook.add_role", "Add a role", Who.CONTROL, RoleForm, add_role),
    Action("workbook.add_team", "Add a team", Who.CONTROL, TeamForm, add_team),
    REPLACE,
)
