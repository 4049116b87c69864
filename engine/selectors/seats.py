import re
from collections import Counter

from django.utils import timezone

from engine.audience import Role, Viewer
from engine.models import Presence, Seat
from engine.state import State

COOKIE = "seat"
TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


def seat_with_token(token: str) -> Seat | None:
    return Seat.objects.select_related("game").filter(token=token).first() if TOKEN.fullmatch(token) else None


def seat_at(game_slug: str, seat_slug: str, token: str) -> Seat | None:
    seat = seat_with_token(token)
    return seat if seat and (seat.game.slug, seat.slug) == (game_slug, seat_slug) else None


def seat_with_code(typed: str) -> Seat | None:
    """Case, spaces and dashes make no difference."""
    code = re.sub(r"[^A-Z0-9]", "", typed[:100].upper())
    return Seat.objects.select_related("game").filter(code=code).first()


def viewer_at(seat: Seat, state: State) -> Viewer:
    return Viewer(state, Role(seat.role), seat.team or None)


def live_screens(viewer: Viewer) -> Counter[str]:
    """For Control: the number of screens open at each seat."""
    screens: Counter[str] = Counter()
    if viewer.is_control:
        for presence in viewer.state.query(Presence).filter(expires__gt=timezone.now()):
            screens.update(presence.screens)
    return screens
