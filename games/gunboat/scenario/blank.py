"""The tables for a map of one's own: the rules filled in, and as much of the map as its file can tell."""

from engine.tables.book import Book
from engine.tables.drafts import Draft, DraftTable
from engine.tables.headers import Table
from engine.tables.problems import Problem, ScenarioError, Unreadable, refusal
from engine.tables.shelf import SETTINGS
from engine.tables.sources import Enclosures, suffix_of
from games.gunboat.scenario.areas import AREAS
from games.gunboat.scenario.editing import fill_in
from games.gunboat.scenario.powers import GOVERNMENTS
from games.gunboat.scenario.reader import SHELF, TABLES, read_tables
from games.gunboat.scenario.settings import PRICES
from games.gunboat.scenario.steps import STEPS
from mapboard.rules import geojson, own_maps, pictures
from mapboard.rules.kinds import Status

ABOUT = Table("about", ("sheet", "what to write", "example"))
ADVICE = (
    ("settings", "The title, and as map the name of your map's file. Upload the two together.", "map, isles.png"),
    ("powers", "A row for each team.", "mercia, Mercia, Mercian, autocracy, #d9827f"),
    ("offices", "Each power's offices. It needs at least a head_of_state.", "mercia, head_of_state, King"),
    (
        "places",
        "Each land and sea. On a picture, x and y are pixels from the top left.",
        "fen, Fen, land, , 40, 150",
    ),
    ("borders", "Each pair of neighbours once, land or sea. Leave found_from to the app.", "fen, grey_sea"),
    ("areas", "Each land area's holder and values. Give every power a home.", "fen, mercia, home, 9, 12, 9, 9"),
    ("the rest", "Steps, prices and governments are the rulebook's. Any other sheet may stay empty.", ""),
)
UNCLAIMED = {"status": Status.INDEPENDENT, "base": 1, "maximum": 5, "political": 5, "defence": 5}


def blank(files: Enclosures) -> Draft:
    """`files` has the map's file, or nothing."""
    source = SHELF.open(SHELF.main)
    draft = Draft.of(source, TABLES)
    fill_in(draft, read_tables(source))
    for table in TABLES:
        if table not in (SETTINGS, STEPS, PRICES, GOVERNMENTS):
            draft.fill(table, [])
    name = next(iter(files), "")
    for setting, value in (("title", "My scenario"), ("map", name or "my-map.png")):
        draft[SETTINGS].put(draft[SETTINGS].line_for("setting", setting) or {}, "value", value)
    try:
        if name:
            draft.files[name] = files[name]()
            _from_the_map(draft, name)
    except Unreadable as error:
        raise ScenarioError([Problem(str(error), undecoded=error.undecoded)]) from None
    about = DraftTable(ABOUT, list(ABOUT.columns), [dict(zip(ABOUT.columns, line, strict=True)) for line in ADVICE])
    return Draft({ABOUT.name: about, **draft.tables}, draft.files)


def _from_the_map(draft: Draft, name: str) -> None:
    if suffix_of(name) not in own_maps.SUFFIXES:
        raise refusal(f"A map's file ends in one of {', '.join(own_maps.SUFFIXES)}.")
    if suffix_of(name) not in geojson.SUFFIXES:
        pictures.size_of(draft.files[name])
    elif drawn := own_maps.from_shapes(Book(draft, TABLES), name, draft.files[name], []):
        own_maps.fill_in(draft, drawn.world)
        draft.fill(AREAS, ({"area": place.key, **UNCLAIMED} for place in drawn.world.lands))
