from django.db import models

from engine.models.rows import GameRow, Image

# A game row, or any key of the game type's own. A pair is a tuple of two, in order, and the world is ().
Owner = GameRow | str | tuple["Owner", ...]


def owner_key(owner: Owner) -> str:
    if isinstance(owner, tuple):
        return " ".join(map(owner_key, owner))
    return str(owner.id if isinstance(owner, GameRow) else owner)


def track_part(track: str, owner: str) -> str:
    return f"{track}:{owner}"


class TrackLine(GameRow):
    """One change to what one owner has on one track. Lines are only ever added, so most can be taken back alone."""

    track = models.CharField(max_length=100)
    owner = models.TextField(blank=True, help_text="Its `owner_key`, which for the world is empty.")
    turn = models.PositiveIntegerField(help_text="It may be 0 for a starting figure.")
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    kind = models.CharField(max_length=100, blank=True, help_text="Where a rule or a ledger tells lines apart.")
    follows = models.BooleanField(default=False, help_text="Its amount depends on the lines before it.")
    audience = models.TextField(blank=True, default="", help_text="Who may know its reason, if not all who see it may.")
    working = models.JSONField(default=list, help_text="The figures that its amount came from: labels with values.")
    working_audience = models.TextField(blank=True, default="", help_text="Who may see those.")

    class Meta:
        indexes = [models.Index(fields=["game", "track", "owner"])]

    @classmethod
    def parts_of(cls, image: Image) -> tuple[str, ...]:
        return image["track"], track_part(image["track"], image["owner"])
