"""Small changes to a scenario, made in the browser and checked by the same reader as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from engine.seats.join import for_the_host
from engine.tables.drafts import DraftRow, DraftTable
from engine.tables.names import fold
from engine.tables.problems import Problem, ScenarioError
from engine.tables.scenario_format import SWITCH, Edit
from engine.tables.shelf import USUAL_LABELS
from umpire.scenarios import library
from umpire.scenarios.pages import entry_at

ROWS_TO_A_PAGE = 60
FIRST_ROW = 2


@dataclass(frozen=True)
class EditorCell:
    name: str
    column: str
    value: str
    options: Mapping[str, str]
    is_passage: bool
    problems: list[str]


@dataclass(frozen=True)
class ShownRow:
    """`key` is what the workbook calls a setting."""

    label: str
    key: str
    note: str
    cells: list[EditorCell]


@for_the_host
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, key: str, name: str, table: str) -> HttpResponse:
    entry = entry_at(key, name)
    version, scenario = entry.version, entry.findings().scenario
    edits = entry.scenario_format.edits_of(scenario) if scenario is not None else []
    if (shown := next((each for each in edits if each.table.name == table), None)) is None:
        raise Http404
    draft = entry.scenario_format.draft(entry.open())
    sheet, problems = draft[shown.table], tuple[Problem, ...]()
    if request.method == "POST":
        for line in sheet.lines:
            for column in shown.columns:
                if (field := _field(shown, line, column)) in request.POST:
                    sheet.put(line, column, request.POST[field])
        try:
            checked = entry.scenario_format.draft(draft)
            if entry.is_bundled:
                entry = library.add(entry.game_type, checked, request.POST.get("name") or f"my {name}")
            else:
                library.replace(entry, checked, version=request.POST.get("version"))
        except ScenarioError as error:
            problems = error.problems
        else:
            query = request.GET.copy()
            query["saved"] = "yes"
            return HttpResponseRedirect(f"{entry.address}edit/{table}?{query.urlencode()}")
    find = request.GET.get("find", "")
    labels = {**USUAL_LABELS, **entry.scenario_format.setting_labels}
    lines = ((at, line) for at, line in enumerate(sheet.lines, FIRST_ROW) if any(line.values()))
    found = [(at, line) for at, line in lines if fold(find) in fold(_label(shown, line, labels))]
    page = Paginator(found, ROWS_TO_A_PAGE).get_page(request.GET.get("page"))
    cells = {(table, at, column) for at, _ in page for column in shown.columns}
    context = {
        "entry": entry,
        "edits": edits,
        "edit": shown,
        "version": version,
        "find": find,
        "is_long": len(sheet.lines) > ROWS_TO_A_PAGE,
        "page": page,
        "rows": [_row(shown, sheet, at, line, labels, problems) for at, line in page],
        "refused": bool(problems),
        "elsewhere": [each for each in problems if (each.table, each.row, each.column) not in cells],
        "saved": "saved" in request.GET and not problems,
        "warnings": entry.findings().warnings,
        "name": request.POST.get("name", f"my {name}"),
    }
    return render(request, "umpire/scenarios/edit.html", context, status=400 if problems else 200)


def _field(edit: Edit, line: DraftRow, column: str) -> str:
    """Named for its row and not its place, which an upload in another window may have changed."""
    return ".".join([*(fold(line.get(each, "")) for each in edit.named_by), column])


def _chosen(options: Mapping[str, str], text: str) -> str | None:
    """A cell may hold a key or a name."""
    return text if text in options else next((k for k, n in options.items() if fold(text) in (fold(k), fold(n))), None)


def _label(edit: Edit, line: DraftRow, labels: Mapping[str, str]) -> str:
    if setting := _chosen(labels, line.get("setting", "")):
        return labels[setting]
    if edit.named_by == ("key",) and "key" not in edit.choices and (name := line.get("name", "")):
        return name
    parts = []
    for column in edit.named_by:
        names, text = edit.choices.get(column, {}), line.get(column, "")
        key = _chosen(names, text)
        parts.append(text[:1].upper() + text[1:].replace("_", " ") if key is None else names[key])
    return ": ".join(filter(None, parts))


def _row(
    edit: Edit, sheet: DraftTable, at: int, line: DraftRow, labels: Mapping[str, str], problems: Sequence[Problem]
) -> ShownRow:
    cells = []
    for column in edit.columns:
        text = line.get(column, "")
        options = (
            edit.choices.get(column) or edit.choices.get(line.get("setting", "")) or (SWITCH if text in SWITCH else {})
        )
        if text and line.get("setting", "") in edit.choices and _chosen(options, text) is None:
            # Such as the file of the organiser's own map.
            options = {text: text, **options}
        chosen = _chosen(options, text)
        own = [
            each.message for each in problems if (each.table, each.row, each.column) == (sheet.table.name, at, column)
        ]
        value, menu = (text, {}) if chosen is None else (chosen, options)
        cells.append(EditorCell(_field(edit, line, column), column, value, menu, column in sheet.table.passages, own))
    # Such a setting's note lists the words that a spreadsheet must use, which its menu replaces.
    has_menu = line.get("setting", "") in edit.choices and cells[0].options
    return ShownRow(
        _label(edit, line, labels), line.get("setting", ""), "" if has_menu else line.get("note", ""), cells
    )
