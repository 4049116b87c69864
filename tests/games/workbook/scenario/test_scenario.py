import io
import json
import random
from contextlib import suppress

import odfdo
import openpyxl
import pytest
from PIL import Image

from engine.tables.opening import open_upload
from engine.tables.writing import csv_files, workbook
from games.workbook.rules.actions import Refused
from games.workbook.rules.sandbox import Sandbox
from games.workbook.scenario import cells
from games.workbook.scenario.differences import differences
from games.workbook.scenario.format import SCENARIO_FORMAT
from games.workbook.scenario.stored import from_json, to_json
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, examine, files, rulebook

FULL = {
    "actions": ACTIONS
    + "buy|Buy|nation|day|what: tech; n: number 1 to 2; how: choice a / b|n > 0|gold: n|1|D(1,6) > 2",
    "rules": RULES + "buy||success|give|what||team\n|||tell|||team|{team.gold} left",
    "votes": "key|name|voters|weight|passes\nun|UN|nation|team.fame|2/3",
}


def picture():
    Image.new("RGB", (200, 100)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def cells_of(problems):
    return [(problem.table, problem.row, problem.column) for problem in problems]


def test_phases_and_teams_are_enough():
    book = rulebook(**dict.fromkeys(["roles", "tracks", "places", "items", "tables"]))
    assert ([phase.seconds for phase in book.phases], book.settings.turns) == ([600, 300], None)


def test_every_mistake_is_reported_at_once_and_only_once():
    errors = examine(
        settings="setting|value\nlook|consol",
        tracks=USUAL["tracks"] + "\nred|Twice|world\nup|Up|world|||||down\ndown|Down|world|||||up",
        actions=ACTIONS + "buy|Buy|natoin|dya|n: nmber 1 to 3|n > 1|glod: 1",
        rules=RULES + "end of nihgt|nation||add|team.gold|1\nbuy|||ad\n|||add|team.gold|n +",
    ).errors
    assert [(each.table, each.row, each.column, each.message.split("mean ")[-1][:6]) for each in errors] == [
        ("settings", 2, "value", "consol"),
        ("tracks", 7, "key", "red is"),
        ("tracks", 8, "formula", "This g"),
        ("actions", 2, "who", "nation"),
        ("actions", 2, "phase", "Day?"),
        ("actions", 2, "asks", "number"),
        ("actions", 2, "cost", "gold?"),
        ("rules", 2, "when", "Night?"),
        ("rules", 3, "do", "add?"),
        ("rules", 4, "value", "The fo"),
    ]


@pytest.mark.parametrize(
    ("asks", "needs", "is_secret"),
    [
        ("", "team.gold + role.purse + blue.fame + trust(team, blue) + HAS(team, laser) + COUNT(army)", False),
        ("", "COUNT(card, each.holder = team)", False),
        ("c: card", "c.holder = team", False),
        ("t: nation", "t.gold", True),
        ("t: nation", "trust(t, team)", True),
        ("t: nation", "HAS(t, laser)", True),
        ("", "WAS(doom)", True),
        ("", "red.gold", True),
        ("", "team.chief.purse", True),
        ("", "COUNT(card)", True),
        ("", "plan.holder = team", True),
        ("", "role = moles", True),
        ("", "COUNT(go)", True),
        ("t: nation where each.gold > 1", "", True),
        ("t: moles", "", True),
        ("n: number 1 to doom", "", True),
    ],
)
def test_a_form_may_not_betray_a_secret(asks, needs, is_secret):
    errors = examine(actions=ACTIONS + f"go|Go|nation||{asks}|{needs}").errors
    assert ["may not see" in error.message for error in errors] == [True] * is_secret


def test_showing_a_secret_draws_a_warning():
    findings = examine(
        tracks=USUAL["tracks"] + "\nomen|Omen|world||||all|doom\nworth|Worth|nation|||||team.gold",
        rules=RULES + "end of day|nation||let|x|team.gold\n|||tell|||team|{x}\n|||news|{x}\n|||ask||||{doom}",
    )
    assert cells_of(findings.warnings) == [("tracks", 7, "formula"), ("rules", 4, "what")]


@pytest.mark.parametrize("typed", ["=3 - COUNT(build)", "=team.grain", "=RANDBETWEEN(1,6)", "#NAME?"])
def test_a_formula_that_the_spreadsheet_took_for_its_own_is_refused(typed):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(SCENARIO_FORMAT.draft(SCENARIO_FORMAT.shelf.open("workbook-flood"))))
    )
    book["rules"]["F7"] = typed
    book.save(stream := io.BytesIO())
    (error,) = SCENARIO_FORMAT.examine(open_upload({"flood.xlsx": stream.getvalue()})).errors
    assert (error.row, error.column, "Type it as text" in error.message) == (7, "value", True)


@pytest.mark.parametrize(("written", "faults"), [("of:=3-COUNT(build)", 1), ("of:=[.A1]+SUM([.B1:.B2])", 0)])
def test_a_saved_result_stands_only_if_it_came_from_other_cells(written, faults):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name, sheet in SCENARIO_FORMAT.draft(SCENARIO_FORMAT.shelf.open("workbook-flood")).tables.items():
        (table := odfdo.Table(name)).set_values(sheet.cells())
        if name == "rules":
            table.set_cell("F7", odfdo.Cell(3, formula=written))
        document.body.append(table)
    document.save(stream := io.BytesIO())
    errors = SCENARIO_FORMAT.examine(open_upload({"flood.ods": stream.getvalue()})).errors
    assert cells_of(errors) == [("rules", 7, "value")] * faults


def test_it_is_stored_and_exported_exactly():
    sheets = FULL | {
        "settings": "setting|value\nmap|Map.png\nrules|ours.md\nlogo|flag.png",
        "teams": "key|name|kind|flag|colour|Size|motto\nred|Red|nation|FLAG.png|dark red|1.5|On\nblue|Blue|nation",
        "places": "key|name|x|y|next_to\nhill|Hill|10|20|isle\nisle|Isle|150|50",
        "tracks": USUAL["tracks"] + "\nwind|Wind|places",
    }
    sheets["places"] = sheets["places"].replace("next_to", "next_to|wind")
    source = open_upload(files(**sheets) | {"map.png": picture(), "flag.png": picture(), "ours.md": b"# Ours"})
    scenario = SCENARIO_FORMAT.read(source)
    book = scenario.rulebook
    assert (book.preface, book.teams[0].colour, book.places[1].next_to) == ("# Ours", "#8b0000", ("hill",))
    assert len(scenario.map_files) == 2
    assert from_json(json.loads(json.dumps(to_json(book), sort_keys=True))) == book
    draft = SCENARIO_FORMAT.draft(source)
    assert SCENARIO_FORMAT.read(open_upload(csv_files(draft))).rulebook == book
    assert SCENARIO_FORMAT.read(open_upload({"ours.xlsx": workbook(draft), **draft.files})).rulebook == book
    assert json.dumps(SCENARIO_FORMAT.examine(source).to_json())


def test_places_find_their_shapes_and_neighbours():
    places = "key|name|x|y\nfr|Southern France\nspain|Iberia\nbase|Base|10|-80"
    book = rulebook(settings="setting|value\nmap|world", places=places, items=None)
    assert [(each.shape, each.next_to) for each in book.places] == [
        ("south_france", ("spain",)),
        ("spain", ("fr",)),
        ("", ()),
    ]
    rings = {name: [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]] for x, name in enumerate(["Red", "Far Shore"])}
    shapes = [
        {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for name, ring in rings.items()
    ]
    enclosed = {"m.geojson": json.dumps({"type": "FeatureCollection", "features": shapes}).encode()}
    drawn = examine(enclosed, settings="setting|value\nmap|m.geojson", places=None, items=None).scenario.rulebook
    assert {each.key: each.next_to for each in drawn.places} == {"red_area": ("far_shore",), "far_shore": ("red_area",)}
    lost = examine(enclosed, settings="setting|value\nmap|m.geojson", places="key|name\nmu|Mu", items=None)
    assert cells_of(lost.errors) == [("places", 2, "key")]


def test_a_phase_may_differ_by_turn():
    book = rulebook(phases="key|name|length|turns\nday|Day|20:00|1\nday|Day|10:00\nlunch|Lunch|1 hour|3-4")
    assert [[phase.seconds for phase in book.phases_in(turn)] for turn in (1, 2, 3)] == [[1200], [600], [600, 3600]]
    assert "Turn 2 has no phase" in examine(phases="key|name|length|turns\nday|Day|1:00|1").errors[0].message


@pytest.mark.parametrize(
    ("column", "seconds"),
    [(["2 weeks"], 1_209_600), (["1h 30m"], 5400), (["10:00:00", "05:00:00"], 600), (["1:30:00", "5:00"], 5400)],
)
def test_lengths(column, seconds):
    assert cells.seconds(column[0], column) == seconds


def test_a_correction_is_put_into_sentences():
    new = FULL | {
        "tracks": USUAL["tracks"].replace("0||9", "0||12").replace("trust|Trust|pairs", "hope|Hope|world"),
        "rules": FULL["rules"].replace(RULES, RULES + "end of day|||add|hope|1\n"),
    }
    assert differences(rulebook(**FULL), rulebook(**FULL)) == []
    assert [each.sentence for each in differences(rulebook(**FULL), rulebook(**new))] == [
        "For the track Fame, max changes from 9 to 12.",
        "There is a new track, Hope.",
        "The track Trust is removed.",
        "The rule in row 2 is new: end of day, add “hope” value “1”.",
    ]


def test_any_cell_in_any_other_cells_place_is_read_or_refused():
    chance, sheets = random.Random(2), USUAL | FULL
    words = sorted({cell.strip() for text in sheets.values() for line in text.splitlines() for cell in line.split("|")})
    played = 0
    for _ in range(120):
        name = chance.choice(list(sheets))
        rows = [line.strip().split("|") for line in sheets[name].splitlines()]
        row = chance.choice(rows[1:])
        row += [""] * (len(rows[0]) - len(row))
        row[chance.randrange(len(row))] = chance.choice(words)
        if scenario := examine(**sheets | {name: "\n".join(map("|".join, rows))}).scenario:
            sandbox = Sandbox(from_json(to_json(scenario.rulebook)))
            sandbox.start()
            with suppress(Refused):
                sandbox.do("red", scenario.rulebook.actions[0].key, what="laser", n=1, how="a")
            sandbox.next_phase()
            played += 1
    assert played > 10


def test_press_teams_that_could_not_have_mastheads_are_refused_by_cell():
    papers = "".join(f"\np{n}|Paper {n}|press" for n in range(21))
    errors = examine(teams=f"key|name|kind\nred|Red|nation\nblue|Paper 3|nation{papers}").errors
    assert [(each.row, each.column) for each in errors if each.table == "teams"] == [(7, "name"), (24, "kind")]


def test_a_kept_copy_warns_of_the_same_rows_as_the_file_did():
    sheets = {
        "settings": "setting|value\nturns|3\n|\n|\nturn_names|Spring",
        "phases": "key|name|length|board\nday|Day|10:00\n|\nnight|Night|5:00|nowhere",
    }
    kept = SCENARIO_FORMAT.draft(open_upload(files(**sheets)))
    warned = [(each.table, each.row) for each in SCENARIO_FORMAT.examine(kept).warnings]
    assert warned[:2] == [("settings", 5), ("phases", 4)]


@pytest.mark.parametrize("chance", ["50%", "0.5", "=.5", "0,5", "1/3", "1 in 6", "4+", "7"])
def test_a_bare_chance_is_refused_since_it_would_never_fail(chance):
    (error,) = examine(actions=ACTIONS + f"try|Try|nation||||||{chance}").errors
    assert (error.column, "D(1, 100) <= 50" in error.message) == ("succeeds", True)


def test_a_newcomers_slips_are_told_their_cure():
    errors = examine(
        tracks=USUAL["tracks"] + "\nrep|Prestige|nation",
        actions=ACTIONS + "buy|Buy|nation||||gold: 1, fame: 1\nsell|Sell|nation|||team.prestige > 0|gold: MIN(1, 2)",
    ).errors
    assert len(errors) == 2
    assert "semicolon between costs" in errors[0].message
    assert "Did you mean rep?" in errors[1].message
