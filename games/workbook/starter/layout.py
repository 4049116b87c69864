"""A workbook as a designer wants it laid out, whichever kind of file it is then written to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.tables.drafts import Draft, DraftTable
from engine.tables.injects import InjectKind
from games.workbook.scenario.calendar import SETTING_LABELS
from games.workbook.scenario.cells import as_key
from games.workbook.scenario.records import Do, Look, Messages, Settled, SlideKind
from games.workbook.scenario.sheets import ASIDES, WITH_OWN_COLUMNS
from games.workbook.starter.notes import NOTES, OWN_COLUMN

NARROWEST, WIDEST = 11, 46
# Excel refuses to open a file with a longer list.
LONGEST_LIST = 255
LAST_ROW = 5_001
_FIGURES = ("start", "min", "max", "x", "y", "limit", "from")
_YES_OR_NO = ("yes", "no")


@dataclass(frozen=True)
class Menu:
    """Its `words`, or the first column of the sheet `keys_of`. Unless `closed`, anything may be typed."""

    words: tuple[str, ...] = ()
    keys_of: str = ""
    closed: bool = False
    hint: str = ""


@dataclass(frozen=True)
class Column:
    """Formatted as text, a column keeps 10:00, 2-8, 2/3 and =2 * size as they are typed."""

    name: str
    note: str
    width: int
    is_text: bool
    menu: Menu | None


@dataclass(frozen=True)
class StarterTab:
    """`value_menus` are for single cells of the second column, by their row in the spreadsheet."""

    name: str
    columns: list[Column]
    rows: list[list[str]]
    value_menus: Mapping[int, Menu] = field(default_factory=dict)


def pages_of(draft: Draft) -> list[StarterTab]:
    menus = _menus(draft)
    return [_page(name, sheet, menus) for name, sheet in draft.tables.items()]


def _page(name: str, sheet: DraftTable, menus: Mapping[str, Menu]) -> StarterTab:
    usual = list(NOTES[name])
    headings = [*usual, *(column for column in sheet.columns if column not in usual)]
    rows = [[line.get(heading, "") for heading in headings] for line in sheet.lines]
    has_own = name in (table.name for table in WITH_OWN_COLUMNS)
    columns = [
        Column(
            heading,
            NOTES[name].get(heading, OWN_COLUMN if has_own and heading not in ASIDES else "This column is not read."),
            min(WIDEST, max([NARROWEST, len(heading) + 3, *(len(row[place]) + 2 for row in rows)])),
            is_text=heading in usual and heading not in _FIGURES,
            menu=menus.get(f"{name}.{heading}"),
        )
        for place, heading in enumerate(headings)
    ]
    settings = enumerate((row[0] for row in rows if name == "settings"), start=2)
    return StarterTab(name, columns, rows, {at: _setting_menu(key) for at, key in settings if key in SETTING_LABELS})


def _setting_menu(key: str) -> Menu:
    words = {"look": tuple(Look), "messages": tuple(Messages), "map": ("world",)}.get(key, ())
    return Menu(tuple(map(str, words)), closed=key in ("look", "messages"), hint=SETTING_LABELS[key])


def _menus(draft: Draft) -> dict[str, Menu]:
    def used(sheet: str, column: str) -> list[str]:
        return [as_key(line[column]) for line in draft.tables[sheet].lines if line.get(column)]

    kinds, roles, teams = used("teams", "kind"), used("roles", "key"), used("teams", "key")
    people = [*kinds, *roles, *teams]
    sets = ["teams", "roles", "places", "items", *kinds, *used("places", "kind"), *used("items", "kind"), *roles]
    moments = [f"{end} of {phase}" for phase in used("phases", "key") for end in ("start", "end")]
    moments += [*used("actions", "key"), *(f"{vote} passes" for vote in used("votes", "key"))]
    flag, seen_by = Menu(_YES_OR_NO, closed=True), _open("owner", "all", "control", *people)
    return {
        "settings.setting": Menu(tuple(SETTING_LABELS), closed=True),
        "phases.board": _open(*(board.value for board in SlideKind)),
        "teams.kind": _open("press", *kinds),
        "roles.team": _open(*kinds, *teams),
        "tracks.of": _open("world", "pairs", *sets),
        "tracks.seen_by": seen_by,
        "tracks.tradable": flag,
        "places.holder": Menu(keys_of="teams"),
        "items.holder": Menu(keys_of="teams"),
        "items.at": Menu(keys_of="places"),
        "items.seen_by": seen_by,
        "items.tradable": flag,
        "actions.who": _open("all", "control", *people),
        "actions.phase": Menu(keys_of="phases"),
        "actions.settled": Menu(tuple(map(str, Settled)), closed=True),
        "rules.when": _open(*moments),
        "rules.for_each": _open(*sets),
        "rules.do": Menu(tuple(map(str, Do)), closed=True),
        "rules.to": _open("team", "role", "all", "control", *people),
        "injects.step": Menu(keys_of="phases"),
        "injects.to": _open("all", "control", *people),
        "injects.as": Menu(tuple(map(str, InjectKind)), closed=True),
        "votes.voters": _open("teams", "roles", *people),
        "votes.secret": flag,
        "votes.veto": _open(*people),
        "votes.chair": _open("control", *people),
    }


def _open(*words: str) -> Menu:
    kept = list(dict.fromkeys(word for word in words if word.replace(" ", "_").isidentifier()))[:LONGEST_LIST]
    while len(",".join(kept)) > LONGEST_LIST:
        kept.pop()
    return Menu(tuple(kept))
