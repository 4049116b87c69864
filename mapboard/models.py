from django.db import models

from engine.models import GameRow, Team
from engine.wording import Named, ordinal, with_article
from mapboard.rules.kinds import ForceKind, Status, WorkKind


class Area(Named, GameRow):
    """A land area or a sea. Its four values are secret until it is `charted`."""

    key = models.SlugField()
    name = models.CharField(max_length=200)
    is_sea = models.BooleanField(default=False)
    region = models.CharField(max_length=200, blank=True)
    borders = models.JSONField(
        help_text="Pairs of a neighbour's key and the key of the strait or canal between, if any."
    )
    holder = models.ForeignKey(Team, on_delete=models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=20, default=Status.INDEPENDENT.value)
    base = models.PositiveIntegerField(default=0)
    maximum = models.PositiveIntegerField(default=0)
    political = models.PositiveIntegerField(default=0)
    defence = models.PositiveIntegerField(default=0)
    charted = models.BooleanField(default=False)
    disputed = models.BooleanField(default=False, help_text="Control has declared a trade war here.")
    revolt_since = models.PositiveIntegerField(null=True, help_text="The turn in which a revolt broke out.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], name="one_area_per_key"),
            models.CheckConstraint(condition=models.Q(base__lte=models.F("maximum")), name="base_within_maximum"),
            models.CheckConstraint(
                condition=models.Q(holder=None, status="independent")
                | (models.Q(holder__isnull=False) & ~models.Q(status="independent")),
                name="held_unless_independent",
            ),
        ]

    @property
    def standing(self) -> Status:
        return Status(self.status)

    @property
    def in_words(self) -> str:
        return f"the {self.name.removeprefix('The ')}" if self.is_sea else with_article(self.name)

    @property
    def subject(self) -> str:
        """How the journal files it. A power may have the same key, as Spain does."""
        return f"area:{self.key}"

    @property
    def in_revolt(self) -> bool:
        return self.revolt_since is not None


class Passage(Named, GameRow):
    """A strait, a canal, or a site where a canal might be dug."""

    key = models.SlugField()
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=20)
    joins = models.JSONField()
    commanded_by = models.JSONField()
    opens_turn = models.PositiveIntegerField(null=True, help_text="Empty while it is only a site.")

    @property
    def in_words(self) -> str:
        return f"the {self.name.removeprefix('The ')}"


class AreaRow(GameRow):
    """Something that one power has in one area."""

    area = models.ForeignKey(Area, on_delete=models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class Involvement(AreaRow):
    turn = models.PositiveIntegerField(help_text="When it began; 0 for before the game.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "team"], name="one_involvement_per_power")]


class Knowledge(AreaRow):
    """A power has seen an area's values. It outlasts the Involvement that brought it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "team"], name="known_once")]


class Consent(AreaRow):
    """A protector's leave for another power to send an Agent."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "team"], name="one_consent_per_power")]


class Investment(AreaRow):
    """One unit. A unit that is no longer `live` pays nobody, though the area keeps the value that it added."""

    turn = models.PositiveIntegerField(help_text="When it was placed. It matures in the next turn.")
    live = models.BooleanField(default=True)


class Attitude(GameRow):
    """An area's mood towards one power, or with no team towards all the rest."""

    area = models.ForeignKey(Area, on_delete=models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, on_delete=models.PROTECT, null=True, related_name="+")
    mood = models.CharField(max_length=20)


class Work(GameRow):
    """A shipyard, a coaling station or a railway. It belongs to whoever holds its area."""

    area = models.ForeignKey(Area, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)
    bought_turn = models.PositiveIntegerField(default=0)
    ready_turn = models.PositiveIntegerField(default=0)
    builder = models.ForeignKey(
        Team, on_delete=models.PROTECT, null=True, related_name="+", help_text="Who has a railway's free investment."
    )

    @property
    def label(self) -> str:
        return WorkKind(self.kind).label


class Force(AreaRow):
    """One unit. While it is building, `area` is where it will appear. A lost unit keeps its row, and so its name."""

    class Stage(models.TextChoices):
        BUILDING = "building"
        ON_MAP = "on_map"
        GONE = "gone"

    key = models.CharField(max_length=100)
    kind = models.CharField(max_length=20)
    serial = models.PositiveIntegerField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.ON_MAP)
    bought_turn = models.PositiveIntegerField(default=0)
    ready_turn = models.PositiveIntegerField(default=0)
    builder = models.ForeignKey(
        Team, on_delete=models.PROTECT, null=True, related_name="+", help_text="Whose yard built it, if built abroad."
    )
    second_hand = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_force_per_key")]

    @property
    def type(self) -> ForceKind:
        return ForceKind(self.kind)

    @property
    def name(self) -> str:
        return f"{ordinal(self.serial)} {self.type.label}"


class Grant(GameRow):
    """One power's leave for a guest to coal, march or build in all its territory, until it is revoked."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    guest = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "guest", "kind"], name="granted_once")]


class Closure(GameRow):
    """A strait or canal is shut against one power. It counts only while `team` commands the passage.

    With no team it is Control's doing, on behalf of the independent shores, and counts while there is one.
    """

    passage = models.ForeignKey(Passage, on_delete=models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, on_delete=models.PROTECT, null=True, related_name="+")
    against = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    from_turn = models.PositiveIntegerField(default=0, help_text="The first turn in which it bars the way.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["passage", "team", "against"], name="closed_once")]


class Waiver(GameRow):
    """Control lets one unit go to one area in one turn, whatever the route. Only its team and Control know.

    It is given before the order, and `routes.allowing` puts it in force as any waiver is, by the rules' codes.
    """

    force = models.ForeignKey(Force, on_delete=models.PROTECT, related_name="+")
    area = models.ForeignKey(Area, on_delete=models.PROTECT, related_name="+")
    turn = models.PositiveIntegerField()
    reason = models.TextField()


class Site(GameRow):
    """Whether a canal can be dug. It is secret from every power that has not surveyed it."""

    passage = models.ForeignKey(Passage, on_delete=models.PROTECT, related_name="+")
    suitable = models.BooleanField()


class SiteSurvey(GameRow):
    passage = models.ForeignKey(Passage, on_delete=models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    turn = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["passage", "team"], name="surveyed_once")]


class Invention(GameRow):
    """Control has announced that this power knows how to build this kind of ship."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "kind"], name="invented_once")]


class ShipDeal(GameRow):
    """The seller's offer of a `force`, or with none the buyer's order for a new ship. Only they and Control know."""

    key = models.CharField(max_length=250)
    seller = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    buyer = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)
    force = models.ForeignKey(Force, on_delete=models.PROTECT, null=True, related_name="+")
    price = models.PositiveIntegerField()
    turn = models.PositiveIntegerField(help_text="The turn of the sheet on which it was proposed, and lapses.")
    open = models.BooleanField(default=True)

    @property
    def type(self) -> ForceKind:
        return ForceKind(self.kind)

    @property
    def ship(self) -> str:
        return f"the {self.force.name}" if self.force else self.type.one
