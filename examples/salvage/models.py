from django.db import models

from engine.models import GameRow, Team


class Firm(GameRow):
    team = models.OneToOneField(Team, on_delete=models.PROTECT, related_name="+")
    cash = models.IntegerField()
    hold = models.PositiveIntegerField(default=0, help_text="What its diver found in this wreck. Secret.")
    bid = models.PositiveIntegerField(null=True, help_text="Secret until the sale.")
