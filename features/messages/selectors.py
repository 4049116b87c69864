"""The messages that a viewer may read. Nothing here is worked out again for a message between two others."""

from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from engine.core.audience import Audience, Viewer, tags
from engine.core.feature import Answer
from engine.store.state import State, derived
from features.messages.absences import absences
from features.messages.models import Bookmark, Message
from features.messages.parties import Conversation, can_write, conversation_of, own_key, reach_of
from features.messages.rules import Reach

MOST_LISTED = 100
IN_THE_API = 100


@dataclass(frozen=True)
class ListedConversation:
    """A conversation in the list."""

    conversation: Conversation
    last: Message
    unread: int


def may_look(viewer: Viewer) -> bool:
    if viewer.is_control:
        return True
    return reach_of(viewer.state) is not Reach.OFF and can_write(viewer)


def lines(viewer: Viewer) -> list[ListedConversation]:
    """The latest first."""
    state, counts = viewer.state, unread(viewer)
    readable = _readable(viewer)
    latest = readable.values("audience").annotate(last=Max("made")).order_by("-last")[:MOST_LISTED]
    lasts = state.fetch(readable.filter(made__in=[each["last"] for each in latest]).order_by("-made"))
    found = ((conversation_of(viewer, Audience.from_stored(last.audience).keys), last) for last in lasts)
    return [ListedConversation(each, last, counts.get(last.audience, 0)) for each, last in found if each]


def thread(viewer: Viewer, conversation: Conversation) -> QuerySet[Message]:
    """The latest first."""
    return _readable(viewer).filter(audience=conversation.audience.stored).order_by("-made")


def unread(viewer: Viewer) -> dict[str, int]:
    """How many in each conversation that has any, by its stored audience."""
    if viewer.is_control or not may_look(viewer):
        return {}
    reader = own_key(viewer)
    marks = {mark.audience: mark.read_up_to for mark in bookmarks(viewer.state, reader)}
    counts: dict[str, int] = {}
    sent = {
        (audience, made, author)
        for key, away in _ways_in(viewer)
        for audience, made, author, entry in _sent_to(viewer.state, key)
        if not any(out <= entry <= back for out, back in away)
    }
    for audience, made, author in sent:
        if author != reader and made > marks.get(audience, 0):
            counts[audience] = counts.get(audience, 0) + 1
    return counts


def bookmarks(state: State, reader: str) -> list[Bookmark]:
    return state.where(Bookmark, part=reader, reader=reader)


def describe(viewer: Viewer) -> Answer:
    if (reach := reach_of(viewer.state)) is Reach.OFF or not may_look(viewer):
        return {}
    latest = [
        {
            "between": Audience.from_stored(message.audience).keys,
            "from": message.party,
            "signed": message.signed,
            "text": message.text,
            "at": message.at.isoformat(),
        }
        for message in _readable(viewer).order_by("-made")[:IN_THE_API]
    ]
    return {"messages": {"reach": reach.value, "latest": latest[::-1]}}


def _readable(viewer: Viewer) -> QuerySet[Message]:
    if not may_look(viewer) or not (viewer.is_control or viewer.keys):
        return Message.objects.none()
    # Each query notes the part of the table that the answer rests on.
    first, *_ = [viewer.state.query(Message, part=key) for key in viewer.keys or [""]]
    ways = (
        Q(*(~Q(version__range=each) for each in away), audience__contains=tags(key)) for key, away in _ways_in(viewer)
    )
    return first if viewer.is_control else first.filter(Q(*ways, _connector=Q.OR))


def _ways_in(viewer: Viewer) -> list[tuple[str, list[tuple[int, int]]]]:
    """Each of the viewer's keys, with the entries between which it was not theirs."""
    person = viewer.person
    return [(key, absences(viewer.state).get((person.key, key), []) if person else []) for key in viewer.keys]


@derived
def _sent_to(state: State, key: str) -> list[tuple[str, int, str, int]]:
    found = state.query(Message, part=key).filter(audience__contains=tags(key))
    return list(found.values_list("audience", "made", "author", "version"))
