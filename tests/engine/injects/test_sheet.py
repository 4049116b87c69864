import shutil

import pytest

from engine.core.registry import game_types
from engine.models import Inject
from engine.tables.injects import InjectKind, PlannedInject
from engine.tables.problems import ScenarioError
from tests.table import Table


def opening_with(tmp_path, sheet, kind="coalitions"):
    game_type = game_types()[kind]
    folder = shutil.copytree(game_type.scenario_format.shelf.folder / game_type.scenarios[0], tmp_path / "own")
    (folder / "injects.csv").write_text(f"turn,step,minute,to,as,text\n{sheet}\n")
    return game_type.read_scenario(str(folder))


@pytest.mark.parametrize("kind", game_types())
def test_any_games_scenario_may_have_injects(db, tmp_path, kind):
    opening = opening_with(tmp_path, "2,1,0:10,All,alarm,To arms", kind)
    (inject,) = Table.of(game_types()[kind], opening).state.rows(Inject)
    assert (inject.turn, inject.seconds, inject.audience, inject.form) == (2, 10, "*", "alarm")


def test_cells_are_read_as_people_write_them(tmp_path):
    sheet = 'Turn 2,agents,0.5,"France, germany",,A whisper\n'
    sheet += '3,9,30 s,control,,Lunch soon\n1,income,,,News,"Gold\nIn the Rand"'
    assert opening_with(tmp_path, sheet, "gunboat").injects == (
        PlannedInject(2, "agents", 30, ("france", "germany"), InjectKind.ANNOUNCEMENT, "A whisper"),
        PlannedInject(3, "military", 30, (), InjectKind.REMINDER, "Lunch soon"),
        PlannedInject(1, "income", 0, ("*",), InjectKind.NEWS, "Gold\nIn the Rand"),
    )


def test_a_game_saved_as_a_scenario_keeps_the_injects_still_to_come(db, tmp_path):
    gunboat = game_types()["gunboat"]
    table = Table.of(gunboat, opening_with(tmp_path, "1,1,,all,,Past\n3,1,,all,,To come", "gunboat"))
    table.control.do("paper.catch_up", turn=2, step="income")
    saved = gunboat.scenario_format.read(gunboat.scenario_format.from_game(table.state))
    assert [(inject.turn, inject.text) for inject in saved.injects] == [(2, "To come")]


def test_a_workbooks_injects_may_be_for_its_roles(tmp_path):
    (inject,) = opening_with(tmp_path, '1,council,1,"engineer, Upton",,The plans', "workbook").injects
    assert inject.to == ("person:midford-engineer", "person:upton-engineer", "upton")


@pytest.mark.parametrize(
    ("row", "column", "complaint"),
    [
        ("1805,1,,all,,Hello", "turn", "not its date"),
        ("1,tea,,all,,Hello", "step", "is not a step"),
        ("1,1,500,all,,Hello", "minute", "is over by then"),
        ("1,1,,,,Hello", "to", "Say who"),
        ("1,1,,frensh,,Hello", "to", "did you mean"),
        ('1,1,,"all, french",,Hello', "to", "not both"),
        ("1,1,,french,news,Hello", "to", "Everybody reads"),
        ("1,1,,all,shout,Hello", "as", "Choose from"),
        ("1,1,,all,,", "text", "filled in"),
    ],
)
def test_a_mistake_is_reported_once_by_its_cell(tmp_path, row, column, complaint):
    with pytest.raises(ScenarioError) as raised:
        opening_with(tmp_path, row)
    (problem,) = raised.value.problems
    assert (problem.table, problem.row, problem.column) == ("injects", 2, column)
    assert complaint in problem.message
