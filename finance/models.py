from django.db import models

from engine.models import GameRow, Team


class LedgerLine(GameRow):
    """Cash is the sum of these, in whole £M. Lines are only ever added, so each can be taken back alone."""

    class Kind(models.TextChoices):
        INCOME = "income"
        SPENDING = "spending"
        TRANSFER = "transfer"
        ADJUSTMENT = "adjustment"

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    amount = models.BigIntegerField()
    text = models.TextField()


class Reserve(GameRow):
    """Cash set aside for something that will be paid later in the turn, if it happens."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    purpose = models.CharField(max_length=200)
    amount = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "purpose"], name="one_reserve_per_purpose")]


class Proforma(GameRow):
    """A turn's income as it was audited and paid, with the treasurer's own figures where they differed."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    turn = models.PositiveIntegerField()
    lines = models.JSONField()
    net = models.IntegerField()
    submitted = models.BooleanField()
    claimed_net = models.IntegerField()
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "turn"], name="paid_once_a_turn")]
