from django.db import models

from engine.models import GameRow, Team
from treaties.rules import Form


class Treaty(GameRow):
    """A draft is known only to its parties and Control. It comes into force when the last of them signs."""

    class Stage(models.TextChoices):
        DRAFT = "draft"
        SIGNED = "signed"
        DROPPED = "dropped"

    key = models.SlugField()
    form = models.CharField(max_length=30)
    turns = models.PositiveIntegerField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.DRAFT)
    first_turn = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_treaty_per_key")]

    @property
    def type(self) -> Form:
        return Form(self.form)

    @property
    def last_turn(self) -> int | None:
        return self.first_turn and self.first_turn + self.turns - 1


class Party(GameRow):
    treaty = models.ForeignKey(Treaty, on_delete=models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    signed_by = models.CharField(max_length=410, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["treaty", "team"], name="party_once")]
