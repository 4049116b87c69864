"""Front pages for everybody, a newsroom for each outlet, and Control's oversight of them all."""

from base64 import b64encode
from collections.abc import Iterator

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.core.feature import Context
from engine.core.limits import whole_number
from engine.core.queue import Case, Urgency
from engine.models import Person
from engine.refusals import NotFound
from engine.store.state import State
from engine.web.parameters import number_in
from engine.webhook.dispatches import Dispatch
from features.press import darkroom, pictures, selectors
from features.press.models import Outlet, Story
from features.press.scenario import Style

ON_THE_PROJECTOR = 3
A_PAGEFUL = 12
IN_THE_QUEUE = 5
# Past this, the file that the whole hall takes home at once has captions for pictures.
MOST_BYTES_TAKEN_HOME = 12 * 1024**2


def news_stand(viewer: Viewer) -> Context:
    """A paper that has printed nothing since the turn before last is folded, lest it hide the day's news."""
    state, fresh, old = viewer.state, list[Context](), list[Context]()
    for outlet, stories, count in selectors.front_pages(state):
        is_fresh = any(story.turn >= state.turn - 1 for story in stories)
        (fresh if is_fresh else old).append(_paper(state, outlet, stories, count))
    return {"papers": fresh, "old_papers": old}


def hall_pages(viewer: Viewer) -> Context:
    """The latest scoop comes first."""
    pages = sorted(selectors.front_pages(viewer.state), key=lambda page: -page[1][0].led)
    return {"papers": [_paper(viewer.state, outlet, top[:ON_THE_PROJECTOR], count) for outlet, top, count in pages]}


def latest_headline(state: State) -> list[tuple[str, str]]:
    leads = [top[0] for _, top, _ in selectors.front_pages(state) if top[0].turn == state.turn]
    return [(story.outlet.name, story.headline) for story in sorted(leads, key=lambda story: story.led)[-1:]]


def back_numbers(viewer: Viewer, request: HttpRequest) -> Context:
    """One story in full, or a pageful of an outlet's run."""
    state, wanted = viewer.state, number_in(request.GET.get("story", ""))
    if (outlet := state.index(Outlet, "key").get(request.GET.get("outlet", ""))) is None:
        raise NotFound("There is no such newspaper.")
    before, most = (wanted + 1, 1) if wanted else (number_in(request.GET.get("before", "")), A_PAGEFUL)
    found = selectors.run_of(state, outlet, before=before, most=most + 1)
    if wanted and not (found and found[0].printed == wanted):
        raise NotFound("That story is no longer in the paper.")
    earlier = found[most - 1].printed if len(found) > most else None
    return {"paper": _paper(state, outlet, found[:most]), "earlier": earlier, "is_one": bool(wanted)}


def newsroom_page(viewer: Viewer, request: HttpRequest) -> Context:
    """Control names the outlet whose newsroom it wants to sit in."""
    own = selectors.outlets_written_by(viewer)
    outlet = next((each for each in own if not viewer.is_control or each.key == request.GET.get("outlet")), None)
    byline = viewer.person.name if viewer.person else ""
    limit = {"most_bytes": darkroom.MOST_BYTES_SENT, "too_large": darkroom.too_large().message}
    return {"outlet": outlet, "copy": {"byline": byline}, **limit}


def newsroom(viewer: Viewer, key: str) -> Context:
    state, outlet = viewer.state, _own(viewer, key)
    return _standing(state, outlet) | {
        "drafts": state.fetch(selectors.on_the_desk(state, outlet).order_by("-number")),
        **_in_print(state, outlet, None),
    }


def earlier_stories(viewer: Viewer, request: HttpRequest) -> Context:
    outlet = _own(viewer, request.GET.get("outlet", ""))
    return {"outlet": outlet} | _in_print(viewer.state, outlet, number_in(request.GET.get("before", "")))


def send_buttons(viewer: Viewer, key: str) -> Context:
    return _standing(viewer.state, _own(viewer, key))


def own_front_page(viewer: Viewer, key: str) -> Context:
    if (outlet := viewer.state.index(Outlet, "key").get(key)) is None:
        raise NotFound("There is no such newspaper.")
    page = next((page for page in selectors.front_pages(viewer.state) if page[0] == outlet), (outlet, [], 0))
    return {"paper": _paper(viewer.state, *page)}


def editor(viewer: Viewer, subject: str) -> Context:
    key, _, number = subject.partition(":")
    outlet = _own(viewer, key)
    if (story := selectors.numbered(viewer.state, outlet, whole_number(number) or 0)) is None:
        raise NotFound("That story has been discarded.")
    return _standing(viewer.state, outlet) | {"story": story, "copy": story.copy}


def oversight(viewer: Viewer) -> Context:
    state = viewer.state
    return {
        "umpired": state.calendar.umpired,
        "outlets": [
            {
                "outlet": outlet,
                "team": state.teams.get(outlet.team),
                "people": [
                    person.label
                    for person in state.rows(Person)
                    if not person.left and person.sits_at == (outlet.team or outlet.key)
                ],
                "printed": selectors.in_print(state).filter(outlet=outlet).count(),
                "waiting": selectors.stories_of(state, outlet).filter(waiting=True).count(),
            }
            for outlet in state.rows(Outlet)
        ],
    }


def founding(viewer: Viewer, request: HttpRequest) -> Context:
    return {"styles": list(Style), "teams": viewer.state.teams.values()}


def masthead_editor(viewer: Viewer, key: str) -> Context:
    return {"outlet": _own(viewer, key), "styles": list(Style)}


def stories_to_pass(viewer: Viewer) -> Iterator[Case]:
    """Only each outlet's oldest few, so that one busy newsroom cannot swamp the queue."""
    state = viewer.state
    for outlet in selectors.open_outlets(state):
        waiting = selectors.stories_of(state, outlet).filter(waiting=True).order_by("version")
        for story in state.fetch(waiting[:IN_THE_QUEUE]):
            yield Case(
                key=f"story-{outlet.key}-{story.number}",
                kind="press",
                label="Correction" if story.printed else "Story",
                summary=f"{outlet.name}: {story.copy['headline']}",
                standing="to pass",
                urgency=Urgency.PLAYERS_WAIT,
                template="features/press/case.html",
                facts={"story": story, "copy": story.copy},
            )


def whole_run(viewer: Viewer, standalone: bool) -> Context:
    """For the debrief. A file that is taken home holds its pictures, and a page fetches them when they are unfolded."""
    state, room = viewer.state, MOST_BYTES_TAKEN_HOME
    runs = [(outlet, selectors.run_of(state, outlet)[::-1]) for outlet in state.rows(Outlet)]
    sources: dict[str, str] = {}
    for story in sorted(
        (story for _, run in runs for story in run if story.picture), key=lambda story: story.printed or 0
    ):
        if not standalone:
            sources[story.picture] = f"pictures/{story.picture}?small"
        elif room > 0:
            data = b64encode(pictures.reduced(state.game.id, story.picture)).decode()
            sources[story.picture], room = f"data:image/jpeg;base64,{data}", room - len(data)
    return {
        "papers": [
            _paper(state, outlet, run) | {"run": [(s, date_of(state, s.turn), sources.get(s.picture)) for s in run]}
            for outlet, run in runs
            if run
        ]
    }


def _paper(state: State, outlet: Outlet, stories: list[Story], count: int = 0) -> Context:
    dated = [(story, date_of(state, story.turn)) for story in stories]
    return {
        "outlet": outlet,
        "stories": dated,
        "count": count,
        "issue": max((story.printed or 0 for story in stories), default=1),
        "date": date_of(state, max((story.turn for story in stories), default=state.turn)),
        "is_pale": _is_pale(outlet.colour),
    }


def _is_pale(colour: str) -> bool:
    """Whether black letters stand out from it better than white."""
    levels: list[float] = [(int(colour[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5)] if colour else [0, 0, 0]
    return sum(level * share for level, share in zip(levels, (0.2126, 0.7152, 0.0722), strict=True)) > 0.18


def _in_print(state: State, outlet: Outlet, before: int | None) -> Context:
    found = selectors.run_of(state, outlet, before=before, most=A_PAGEFUL + 1)
    lead = next((top[0] for each, top, _ in selectors.front_pages(state) if each == outlet), None)
    return {
        "printed": [(story, date_of(state, story.turn), story == lead) for story in found[:A_PAGEFUL]],
        "earlier": found[A_PAGEFUL - 1].printed if len(found) > A_PAGEFUL else None,
    }


def _standing(state: State, outlet: Outlet) -> Context:
    return {"outlet": outlet, "staff": state.teams.get(outlet.team), "vetted": selectors.is_vetted(state, outlet)}


def _own(viewer: Viewer, key: str) -> Outlet:
    for outlet in selectors.outlets_written_by(viewer):
        if outlet.key == key:
            return outlet
    raise NotFound("You do not write for that newspaper.")


def dispatch(state: State, story: Story) -> Dispatch:
    byline = " · ".join(filter(None, [story.outlet.name, story.byline]))
    return Dispatch(story.headline, story.body, byline, date_of(state, story.turn), story.outlet.colour)
