"""What an umpire has a hand on: a lock, a die, or a figure of the rules."""

from django.db import models

from engine.models.play import Team
from engine.models.rows import GameRow


class Hold(GameRow):
    """While there is one, the coming lock closes but reveals nothing."""

    team = models.ForeignKey(
        Team, on_delete=models.PROTECT, null=True, related_name="+", help_text="Whose paper sheet is in hand, if any."
    )


class Roll(GameRow):
    """One die, from when it is called for until it is applied."""

    key = models.CharField(max_length=300)
    kind = models.CharField(max_length=60)
    subject = models.CharField(max_length=240)
    team = models.ForeignKey(Team, on_delete=models.PROTECT, null=True, related_name="+", help_text="Who may throw it.")
    public = models.BooleanField()
    title = models.TextField()
    faces = models.JSONField(help_text="The die's lowest and highest.")
    target = models.IntegerField(null=True)
    modifiers = models.JSONField()
    roll_under = models.BooleanField()
    meanings = models.JSONField(help_text="What success and failure will do.")
    details = models.JSONField()
    face = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_roll_per_key")]


class Amendment(GameRow):
    """A figure of the game's rulebook that Control has changed in play. The latest for a path stands."""

    path = models.JSONField(help_text="The keys that lead to the figure.")
    value = models.JSONField()
