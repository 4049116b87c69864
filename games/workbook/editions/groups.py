"""When Control changes who is in one of the workbook's groups, the roles sheet follows, and so do the rules."""

from dataclasses import replace
from typing import Any

from engine.core.acts import Act
from engine.core.feature import Action, Answer
from engine.people.selectors import people
from engine.refusals import Refusal
from engine.tables.drafts import DraftTable
from engine.tables.names import fold
from engine.tables.problems import ScenarioError
from games.workbook.editions import proposals, services
from games.workbook.scenario.cells import as_key
from games.workbook.scenario.records import ALL, PlayerRole
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.editions import draft_in, present
from games.workbook.store.seats import book_of

REGROUPING = ("groups.set", "cast.load")


def followed(action: Action) -> Action:
    def run(act: Act, /, **values: Any) -> Answer | None:
        answer = action.run(act, **values)
        _follow(act)
        return answer

    return replace(action, run=run) if action.name in REGROUPING else action


def _follow(act: Act) -> None:
    state, book = act.state, book_of(act.state)
    now = {key: book.glossary.groups.intersection(person.groups) for key, person in people(state).items()}
    if not (moved := [role for role in book.roles if now.get(role.seat, set(role.groups)) != set(role.groups)]):
        return
    if empty := book.glossary.groups.difference(*(now.get(role.seat, role.groups) for role in book.roles)):
        raise Refusal(f"The workbook has the group {min(empty)}, so at least one of its roles must stay in it.")
    draft = draft_in(state, contents := present(state))
    for role in moved:
        _regroup(draft.tables["roles"], book, role, now[role.seat])
    try:
        services.apply(act, proposals.of_draft(state, draft, contents.added))
    except ScenarioError as error:
        raise Refusal(f"That would not fit the workbook. {error.problems[0]}") from None


def _regroup(sheet: DraftTable, book: Rulebook, role: PlayerRole, groups: frozenset[str]) -> None:
    """A row that stands in several teams is copied for this one."""
    team = next(team for team in book.teams if team.key == role.team)
    rows = {fold(line["team"]): line for line in sheet.lines if as_key(line.get("key", "")) == role.key}
    line = rows.get(fold(team.key)) or rows.get(fold(team.name))
    if line is None:
        shared = (rows[name] for name in map(fold, (team.kind, "teams", ALL, *rows)) if name in rows)
        sheet.lines.append(line := next(shared) | {"team": team.key})
    sheet.put(line, "groups", ", ".join(sorted(groups)))
    for track in book.tracks:
        if track.of in book.glossary.groups - groups:
            line.pop(track.key, None)
