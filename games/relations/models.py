from django.db import models

from engine.models import GameRow
from games.relations.rules.wars import Sides


class Country(GameRow):
    place = models.PositiveIntegerField(help_text="Its row of the matrix, from 0.")
    key = models.CharField(max_length=100)
    name = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "countries"


class Round(GameRow):
    """The whole matrix in one row, a character for each pair, so that fifty countries are dealt as fast as six."""

    turn = models.PositiveIntegerField(help_text="0 is the opening position.")
    cards = models.TextField(blank=True, help_text="A suit's symbol, or a dash for a pair at war.")
    dealt = models.TextField(help_text="The levels as the cards left them.")
    levels = models.TextField(help_text="The levels after allies, peaces and the umpire's changes.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_round_per_turn")]


class War(GameRow):
    number = models.PositiveIntegerField()
    a = models.JSONField(help_text="Places of countries. The first began the war.")
    b = models.JSONField()
    began = models.PositiveIntegerField()
    ended = models.PositiveIntegerField(null=True)
    level = models.PositiveIntegerField(null=True, help_text="The level of the peace.")
    joined = models.JSONField(default=dict, help_text="The turn in which each ally came in.")
    mediators = models.JSONField(default=list)
    doubts = models.JSONField(default=list, help_text="Allies that wait for a ruling.")
    seasons = models.JSONField(default=list, help_text="Each season's turn, victories, cards and results.")

    class Meta:
        indexes = [models.Index(fields=["game", "ended"])]

    @property
    def sides(self) -> Sides:
        return Sides(tuple(self.a), tuple(self.b))
