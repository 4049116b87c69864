from django.db import models

from engine.models import GameRow, Team


class Power(GameRow):
    team = models.OneToOneField(Team, on_delete=models.PROTECT, related_name="+")
    adjective = models.CharField(max_length=200)
    government = models.CharField(max_length=30)


class Office(GameRow):
    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    post = models.CharField(max_length=30)
    title = models.CharField(max_length=200)
    character = models.CharField(max_length=200, blank=True)

    @property
    def styled(self) -> str:
        return f"{self.character}, {self.title}" if self.character else self.title


class SupportLine(GameRow):
    """Domestic Support is the sum of these. Lines are only ever added, so each can be taken back alone."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    turn = models.PositiveIntegerField()
    amount = models.IntegerField()
    reason = models.TextField()
