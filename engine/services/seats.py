import secrets

from engine.audience import Role
from engine.models import Game, Seat

# No letter or figure that is easily read as another, and no vowel, so that no code spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ234679"
CODE_LENGTH = 6


def add_seat(game: Game, role: Role, slug: str, name: str, *, team: str = "") -> Seat:
    seat = Seat(game=game, role=role, slug=slug, name=name, team=team)
    issue_card(seat)
    return seat


def issue_card(seat: Seat) -> None:
    """Give a seat a new link and code. The old ones stop working."""
    seat.token = secrets.token_urlsafe(18)
    while True:
        seat.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Seat.objects.filter(code=seat.code).exists():
            return seat.save()
