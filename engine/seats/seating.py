"""Who sits where."""

from dataclasses import dataclass
from datetime import datetime

from engine.core.audience import Viewer
from engine.core.caretaker import caretaken
from engine.models import Device, Person, Seat, Team
from engine.seats.selectors import all_devices, all_seats, is_own, live_screens


@dataclass(frozen=True)
class SeatingPlace:
    seat: Seat
    team: Team | None
    devices: list[tuple[Device, bool]]
    person: Person | None
    has_caretaker: bool

    @property
    def listed(self) -> tuple[tuple[str, datetime, bool], ...]:
        """Each device's name, when it joined, and whether it is connected."""
        return tuple((device.name, device.joined, connected) for device, connected in self.devices)


def seats_seen_by(viewer: Viewer) -> list[Seat]:
    """Each table with its players' own seats, then the umpires and the displays."""
    tables = list(viewer.state.teams)
    seats = [seat for seat in all_seats(viewer.state).values() if _is_privy(viewer, seat)]
    return sorted(
        seats,
        key=lambda seat: (
            tables.index(seat.team) if seat.team in tables else len(tables),
            seat.role,
            bool(seat.person),
        ),
    )


def devices_seen_by(viewer: Viewer) -> list[Device]:
    return [device for device in all_devices(viewer.state) if _is_privy(viewer, device.seat)]


def places(viewer: Viewer) -> list[SeatingPlace]:
    """Each device comes with whether it is connected now."""
    screens, devices = live_screens(viewer), devices_seen_by(viewer)
    return [
        SeatingPlace(
            seat,
            viewer.state.teams.get(seat.team),
            [(device, screens[device.key] > 0) for device in devices if device.seat_id == seat.id],
            viewer.state.index(Person, "key").get(seat.person),
            viewer.state.teams.get(seat.team) in caretaken(viewer.state),
        )
        for seat in seats_seen_by(viewer)
    ]


def _is_privy(viewer: Viewer, seat: Seat) -> bool:
    return viewer.is_control or is_own(viewer, seat)
