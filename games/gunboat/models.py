from django.db import models

from engine.models import Order
from mapboard.models import AreaRow
from mapboard.rules.kinds import Status


class Claim(AreaRow):
    """An attempt on an area, public from the moment that the military orders are locked."""

    class Stage(models.TextChoices):
        DECLARED = "declared"
        ROLLED = "rolled"
        SETTLED = "settled"
        DROPPED = "dropped"

    turn = models.PositiveIntegerField()
    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="+")
    aim = models.CharField(max_length=20)
    forces = models.JSONField(default=list, help_text="The keys of the units sent.")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.DECLARED)
    result = models.JSONField(null=True, help_text="The roll, kept from when it is made until it is applied.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "team", "turn"], name="one_claim_a_turn")]

    @property
    def status(self) -> Status:
        return Status(self.aim)

    @property
    def is_open(self) -> bool:
        return self.stage in (self.Stage.DECLARED, self.Stage.ROLLED)


class Prospect(AreaRow):
    """A TEAM Involvement that only Control knows of, until it is announced."""


class Split(AreaRow):
    """How one investor would divide an area's output when there is not enough for all."""

    shares = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "team"], name="one_split_per_investor")]
