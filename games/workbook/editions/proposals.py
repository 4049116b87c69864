"""A workbook that has been read and found sound, and is yet to be put in force. Reading it takes no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine.refusals import Refusal
from engine.store.state import State
from engine.tables.drafts import Draft, DraftRow
from engine.tables.problems import Problem, ScenarioError
from engine.tables.sources import Enclosing, Source, in_hand
from engine.web import uploads
from games.workbook.map.drawing import drawing_of
from games.workbook.scenario.cells import as_key
from games.workbook.scenario.format import SCENARIO_FORMAT, draft_of
from games.workbook.scenario.rulebook import Scenario
from games.workbook.setup.services import with_addresses
from games.workbook.store.editions import Contents, contents_of, draft_in, edition_of, enclosed, present

SHEET = "sheet"


@dataclass(frozen=True)
class Proposal:
    """`base` is the edition that it was compared with."""

    base: str
    contents: Contents
    files: Mapping[str, bytes]
    map_files: Mapping[str, bytes]
    warnings: tuple[Problem, ...] = ()


def with_row(state: State, sheet: str, row: Mapping[str, object]) -> Proposal:
    """Raises `ScenarioError`."""
    contents = present(state)
    draft = draft_in(state, contents)
    added = {SHEET: sheet} | draft.tables[sheet].add(**row)
    return of_draft(state, draft, [*contents.added, added])


def of_draft(state: State, draft: Draft, added: Sequence[DraftRow]) -> Proposal:
    """Raises `ScenarioError`."""
    return _proposed(state, SCENARIO_FORMAT.read(draft), draft, added)


def from_upload(state: State, upload: Source, *, keep_added: bool) -> Proposal:
    """Raises `ScenarioError`. A workbook that comes without its pictures or its map has the game's."""
    contents = present(state)
    source = Enclosing(upload, {name: in_hand(data) for name, data in enclosed(state, contents.files).items()})
    findings = SCENARIO_FORMAT.examine(source)
    if (scenario := findings.scenario) is None:
        raise ScenarioError(findings.errors)
    draft = draft_of(source, scenario)
    missing = [each for each in contents.added if keep_added and not _has(scenario, each)]
    for each in missing:
        sheet = draft.tables[each[SHEET]]
        sheet.columns += [column for column in each if column not in (SHEET, *sheet.columns)]
        sheet.lines.append({column: text for column, text in each.items() if column != SHEET})
    try:
        scenario = SCENARIO_FORMAT.read(draft) if missing else scenario
    except ScenarioError as error:
        kept = "This comes of keeping what Control added in play, whose rows go at the end of their sheets."
        raise ScenarioError([*error.problems, Problem(kept)]) from None
    warnings = (*SCENARIO_FORMAT.unheaded(source), *findings.warnings)
    return replace(_proposed(state, scenario, draft, missing), warnings=warnings)


def set_aside(proposal: Proposal) -> str:
    """Until Control has read what it would change."""
    files = {f"files/{name}": data for name, data in proposal.files.items()}
    files |= {f"map/{name}": data for name, data in proposal.map_files.items()}
    return uploads.set_aside(files | {"base": proposal.base.encode(), "contents": proposal.contents.written()})


def proposal_set_aside(token: str) -> Proposal:
    if "base" not in (waiting := uploads.files_set_aside(token) or {}):
        raise Refusal("That workbook is no longer waiting. Choose it again.")
    files, map_files = (
        {name.removeprefix(folder): data for name, data in waiting.items() if name.startswith(folder)}
        for folder in ("files/", "map/")
    )
    return Proposal(waiting["base"].decode(), Contents.read(waiting["contents"]), files, map_files)


def _proposed(state: State, scenario: Scenario, draft: Draft, added: Sequence[DraftRow]) -> Proposal:
    contents = contents_of(with_addresses(scenario), draft, scenario.injects, added)
    return Proposal(edition_of(state).file, contents, draft.files, drawing_of(scenario))


def _has(scenario: Scenario, added: DraftRow) -> bool:
    book, key = scenario.rulebook, as_key(added["key"])
    if added[SHEET] == "roles":
        team = as_key(added["team"])
        return any(role.key == key and role.team == team for role in book.roles)
    return any(each.key == key for each in getattr(book, added[SHEET]))
