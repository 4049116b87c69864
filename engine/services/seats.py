"""Seats, their cards, and the devices that join them. None of these is a game row."""

import secrets
from functools import partial

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from engine import hints
from engine.audience import Role
from engine.models import Device, Game, Hall, Receipt, Seat
from engine.refusals import NoSeat, NotYours
from engine.selectors.seats import CODE_LENGTH
from engine.transactions import writing
from engine.wording import agreeing, slug_for

# No letter or figure that is easily read as another, and no vowel, so that no code spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ234679"
MOST_DEVICES = 200


def add_seat(game: Game, role: Role, slug: str, name: str, *, team: str = "") -> Seat:
    seat = Seat(game=game, role=role, slug=slug, name=name, team=team)
    issue_card(seat)
    return seat


def free_slug(game: Game, name: str) -> str:
    return slug_for(name, fallback="seat", taken={*game.seats.values_list("slug", flat=True), *Role})


def issue_card(seat: Seat) -> None:
    """Give a seat a new link and code. The old ones stop working, and so does every device that joined with them."""
    if seat.pk:
        seat.devices.update(removed=True)
    seat.token, seat.vacancies = secrets.token_urlsafe(18), None
    while True:
        seat.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Seat.objects.filter(code=seat.code).exists():
            return seat.save()


def remove_seat(seat: Seat) -> None:
    seat.devices.all().delete()
    Receipt.objects.filter(seat=seat).delete()
    seat.delete()


def admit(card: Seat, browser: str, name: str, *, as_host: bool = False) -> Device:
    """Seat a browser. One that is there already is let back in, even at a closed table."""
    with writing(card.game_id) as state:
        if (seat := Seat.objects.filter(id=card.id, token=card.token).first()) is None:
            raise NoSeat("That card is no longer good. Ask Control for the new code.")
        present = seat.devices.filter(removed=False)
        if known := present.filter(browser=browser).first():
            return known
        if present.count() >= MOST_DEVICES:
            raise NotYours(f"A seat holds at most {MOST_DEVICES} devices. Ask Control to remove some.")
        if seat.vacancies is not None and not as_host:
            if seat.is_closed:
                closed = f"{seat.name} {agreeing(seat.name, 'is')} closed to new devices."
                raise NotYours(f"{closed} Ask the players there, or Control, to let you in.")
            seat.vacancies -= 1
            seat.save()
        note_arrival(seat.game)
        return Device.objects.create(
            game=state.game,
            seat=seat,
            number=_next_number(seat),
            name=name,
            token=secrets.token_urlsafe(24),
            browser=browser,
            joined=timezone.now(),
            # Every device must join again after an import, which like a rewind leaves no tick until play goes on.
            joined_in_play=state.timer.started and state.timer.last_tick is not None,
        )


def move_device(device: Device, seat: Seat) -> None:
    """What stays behind keeps the number, so that no later device is mistaken for this one."""
    token = device.token
    device.token, device.removed = secrets.token_urlsafe(24), True
    device.save()
    device.pk, device._state.adding = None, True
    device.seat, device.number, device.token, device.removed = seat, _next_number(seat), token, False
    device.joined, device.joined_in_play = timezone.now(), False
    device.save()


def note_arrival(game: Game, **facts: object) -> None:
    """Wake the screens for something that is no change to the game, and so has no journal entry."""
    Hall.objects.get_or_create(game=game)
    Hall.objects.filter(game=game).update(arrivals=F("arrivals") + 1, **facts)
    transaction.on_commit(partial(hints.announce, game.id), robust=True)


def _next_number(seat: Seat) -> int:
    return (seat.devices.aggregate(last=Max("number"))["last"] or 0) + 1
