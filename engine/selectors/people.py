"""Who sits where, and what Control has announced to them."""

from dataclasses import dataclass

from engine.audience import Viewer
from engine.models import Announcement, Device, Seat, Team
from engine.selectors.seats import all_devices, all_seats, live_screens
from engine.state import State


@dataclass(frozen=True)
class Place:
    seat: Seat
    team: Team | None
    devices: list[tuple[Device, bool]]


@dataclass(frozen=True)
class Proclaimed:
    announcement: Announcement
    seen_by: list[Team]
    unseen_by: list[Team]


def seats_seen_by(viewer: Viewer) -> list[Seat]:
    """Each table with its players' own seats, then the umpires and the displays."""
    tables = list(viewer.state.teams)
    seats = [seat for seat in all_seats(viewer.state).values() if _is_privy(viewer, seat)]
    return sorted(seats, key=lambda seat: (tables.index(seat.team) if seat.team in tables else len(tables), seat.role))


def devices_seen_by(viewer: Viewer) -> list[Device]:
    return [device for device in all_devices(viewer.state) if _is_privy(viewer, device.seat)]


def places(viewer: Viewer) -> list[Place]:
    """Each device comes with whether it is connected now."""
    screens, devices = live_screens(viewer), devices_seen_by(viewer)
    return [
        Place(
            seat,
            viewer.state.teams.get(seat.team),
            [(device, screens[device.key] > 0) for device in devices if device.seat_id == seat.id],
        )
        for seat in seats_seen_by(viewer)
    ]


def announcements_to(state: State, code: str) -> dict[int, Announcement]:
    """Numbered among the team's own, so that the numbers betray no other table's."""
    return dict(enumerate((each for each in state.rows(Announcement) if code in each.teams), start=1))


def unseen_announcements(viewer: Viewer) -> list[tuple[int, Announcement]]:
    own = announcements_to(viewer.state, viewer.code or "")
    return [(number, each) for number, each in own.items() if not each.taken_down and viewer.code not in each.seen_by]


def in_the_hall(state: State) -> Announcement | None:
    """The display has room for the latest only."""
    latest = next((each for each in reversed(state.rows(Announcement)) if each.in_hall), None)
    return latest if latest and not latest.taken_down else None


def proclaimed(viewer: Viewer) -> list[Proclaimed]:
    teams = viewer.state.teams
    return [
        Proclaimed(
            each,
            [team for code, team in teams.items() if code in each.seen_by],
            [team for code, team in teams.items() if code in each.teams and code not in each.seen_by],
        )
        for each in (reversed(viewer.state.rows(Announcement)) if viewer.is_control else ())
    ]


def _is_privy(viewer: Viewer, seat: Seat) -> bool:
    return viewer.is_control or seat.team == viewer.code
