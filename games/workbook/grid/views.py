from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from engine.core.audience import Viewer
from engine.core.feature import CONTROL_ONLY, Context, Page, Panel
from engine.store.state import State, derived
from games.workbook.grid.selectors import sheets
from games.workbook.rules.position import value_of
from games.workbook.store.standing import Standing
from games.workbook.tracks.views import explained


@derived
def _cells(state: State, key: str, number: int) -> SafeString:
    """Kept for each row, so that a change to one figure does not draw thousands."""
    world, sheet, cells = Standing(state), sheets(state)[key], list[tuple[str, int | str]]()
    for column in sheet.columns:
        track, owner = sheet.cell(sheet.rows[number], column)
        if world.book.glossary.owns(owner, track):
            value = value_of(world.book, world, track.key, owner)
            cells.append((" class=worked" if track.formula else "", "?" if value is None else value))
        else:
            cells.append((" class=none", ""))
    return format_html_join("", "<td{}>{}</td>", cells)


def grid(viewer: Viewer, key: str) -> Context:
    state = viewer.state
    if (sheet := sheets(state).get(key)) is None:
        return {}
    return {"sheet": sheet, "rows": [(row, _cells(state, key, number)) for number, row in enumerate(sheet.rows)]}


def sheet_tabs(viewer: Viewer, key: str) -> Context:
    return {"sheets": sheets(viewer.state).values(), "shown": key}


def page(viewer: Viewer, request: HttpRequest) -> Context:
    known = sheets(viewer.state)
    wanted = (request.GET.get("sheet", ""), "teams", *known)
    return {"shown": next((key for key in wanted if key in known), "teams")}


def figure(viewer: Viewer, request: HttpRequest) -> Context:
    track, _, of = request.GET.get("cell", "").partition(" ")
    return explained(viewer, track, of)


PANELS = (
    Panel("grid", "workbook/grid/sheet.html", grid, CONTROL_ONLY, has_subject=True),
    Panel("grid-sheets", "workbook/grid/sheets.html", sheet_tabs, CONTROL_ONLY, has_subject=True),
)
PAGES = (
    Page("tracks", "workbook/grid/page.html", CONTROL_ONLY, "Tracks", page),
    Page("figure", "workbook/tracks/card.html", CONTROL_ONLY, context=figure),
)
