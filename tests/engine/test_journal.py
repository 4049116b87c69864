"""Nothing changes unseen: the journal's entries add up to the tables."""

import random

import pytest
from django.db import connection

from engine import gateway, jsoninput
from engine.acts import Stage
from engine.audience import Role
from engine.models import Entry, Game, Matter, NewsItem, Team
from engine.models.rows import UnrecordedWrite
from engine.refusals import Refusal
from engine.transactions import writing
from engine.verify import all_rows, problems_of
from games.gunboat.gametype import GUNBOAT
from mapboard.models import Area, Involvement
from tests.engine.busy_turn import busy_turn
from tests.secrecy import what_if
from tests.table import Table

TRIES = 6


class Auditor:
    """Compares the entries written since it last looked with a diff of the whole game."""

    def __init__(self, table):
        self.table, self.head, self.rows = table, table.state.game.head, all_rows(table.state)

    def check(self, doing):
        state, recorded = self.table.state, {}
        for entry in Entry.objects.filter(number__gt=self.head).order_by("number"):
            for change in entry.changes:
                row = (change["table"], change["id"])
                recorded[row] = (recorded.get(row, [change["before"]])[0], change["after"])
        rows = all_rows(state)
        actual = {row: (self.rows.get(row), rows.get(row)) for row in self.rows.keys() | rows.keys()}
        assert differing(recorded) == differing(actual), doing
        self.head, self.rows = state.game.head, rows


def differing(images):
    return {row: (before, after) for row, (before, after) in images.items() if before != after}


def test_each_action_of_a_busy_turn_records_exactly_what_it_changed(table):
    auditor = Auditor(table)

    for action in busy_turn(table):
        auditor.check(action)


def test_any_action_with_any_input_that_fits_its_schema_is_recorded_or_refused_whole(table):
    table.given(cash={"spain": 20}, held={"tunis": ("spain", "protectorate")})
    table.spain.do("control.ask", question="Well?")
    auditor, chance, state = Auditor(table), random.Random(1876), table.state
    words = ["spain", "italy", "morocco", "tunis", "west_med", "spain-expedition-1", "<b>", "x" * 20]
    words += [str(model.objects.get().id) for model in (Matter, NewsItem)]
    done = set()

    for action in GUNBOAT.actions:
        schema = jsoninput.schema(gateway.form_for(action, Role.CONTROL, state).fields)
        for _ in range(TRIES):
            head = table.state.game.head
            try:
                table.control.do(action.name, **invented(schema, words, chance))
                done.add(action.name)
            except Refusal:
                assert table.state.game.head == head, action.name
        auditor.check(action.name)

    assert len(done) > len(GUNBOAT.actions) / 3


def invented(schema, words, chance):
    if "enum" in schema:
        return chance.choice([word for word in schema["enum"] if word in words] or schema["enum"])
    match schema["type"] if isinstance(schema["type"], str) else schema["type"][0]:
        case "object" if "properties" in schema:
            wanted = [name for name in schema["properties"] if name in schema["required"] or chance.random() < 0.3]
            return {name: invented(schema["properties"][name], words, chance) for name in wanted}
        case "object":
            return {chance.choice(words): 1}
        case "array":
            return [invented(schema["items"], words, chance)]
        case "integer":
            return chance.choice([schema.get("minimum", 0), 1, 2, 3, schema.get("maximum", 9)])
        case "boolean":
            return chance.random() < 0.5
    return chance.choice(words)


def test_a_game_row_cannot_be_written_outside_an_entry_or_in_bulk(table):
    spain = Team.objects.get(code="spain")
    for write in (spain.save, spain.delete, lambda: Team.objects.bulk_create([Team(code="utopia")])):
        with pytest.raises(UnrecordedWrite):
            write()

    stranger = Team.objects.get(code="spain", game=Table().game)
    with writing(table.game.id) as state, Stage(state, table.now).entry("test"):
        for write in (
            lambda: Team.objects.update(name="Utopia"),
            lambda: Team.objects.filter(code="spain").delete(),
            lambda: Team.objects.bulk_update([spain], ["name"]),
            lambda: Team.objects.bulk_create([Team(code="utopia")], ignore_conflicts=True),
            stranger.save,
        ):
            with pytest.raises(UnrecordedWrite):
                write()


def test_verify_finds_each_kind_of_tampering(table):
    table.control.do("area.edit", area="congo", defence=8)
    table.control.do("area.involve", area="congo", team="spain", involved=True)
    area, involvement, entry = (model._meta.db_table for model in (Area, Involvement, Entry))

    for sql, finding in [
        (f"UPDATE {area} SET political = 0 WHERE key = 'congo'", "differs from the journal in: political"),
        (f"DELETE FROM {involvement} WHERE version = 3", "is in the journal but not in the table"),
        (f"UPDATE {entry} SET changes = '[]' WHERE number = 3", "is in the table but not in the journal"),
        (f"UPDATE {entry} SET changes = '[]' WHERE number = 1", "Entry 2 found a row of mapboard.area not as"),
        (f"UPDATE {entry} SET number = 4 WHERE number = 3", "Entry 3 is missing"),
        (f"UPDATE {Game._meta.db_table} SET head = 9", "the game stands at entry 9"),
    ]:
        with what_if(table), connection.cursor() as cursor:
            cursor.execute(sql)
            assert finding in " ".join(problems_of(table.game.id))


def test_verify_finds_a_broken_invariant(table):
    with what_if(table):
        rulebook = table.game.rulebook
        rulebook["settings"]["max_involvements"] = 3
        Game.objects.update(rulebook=rulebook)

        assert problems_of(table.game.id) == ["Egypt is full: at most 3 powers may be involved there."]
