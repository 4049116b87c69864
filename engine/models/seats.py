from django.db import models

from engine.audience import Role
from engine.models.games import Game


class Seat(models.Model):
    """A place at the game: Control, the hall display or a team's table. Whoever has its token or code sits there."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="seats")
    slug = models.SlugField()
    name = models.CharField(max_length=200)
    role = models.CharField(max_length=20)
    team = models.CharField(max_length=50, blank=True, help_text="A team's code.")
    token = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=12, unique=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_seat_per_slug")]

    @property
    def is_control(self) -> bool:
        return self.role == Role.CONTROL

    @property
    def path(self) -> str:
        return f"/g/{self.game.slug}/{self.slug}/"

    @property
    def join_path(self) -> str:
        return f"/join/{self.token}"

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"


class Presence(models.Model):
    """How many live screens one web process holds for each seat. It lapses unless that process renews it."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="+")
    process = models.CharField(max_length=32)
    screens = models.JSONField()
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "process"], name="one_presence_per_process")]
