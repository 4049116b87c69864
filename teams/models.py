from django.db import models

from engine.models import Game, GameRow, Person, Team
from engine.wording import capital, possessive
from teams.rules import Government, TeamPost


class TeamRow(GameRow):
    team = models.ForeignKey(Team, on_delete=models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class Power(GameRow):
    team = models.OneToOneField(Team, on_delete=models.PROTECT, related_name="+")
    adjective = models.CharField(max_length=200)
    government = models.CharField(max_length=30)
    test_put_off = models.PositiveIntegerField(
        default=0, help_text="The last turn in which its Support test waited for a fight to end."
    )

    @property
    def kind(self) -> Government:
        return Government(self.government)


class Office(TeamRow):
    post = models.CharField(max_length=30)
    title = models.CharField(max_length=200)
    character = models.CharField(max_length=200, blank=True)
    player = models.ForeignKey(Person, on_delete=models.PROTECT, null=True, related_name="+")
    confidant = models.CharField(
        max_length=50, blank=True, default="", help_text="The key of the player who was dealt its secret briefing."
    )
    since_turn = models.PositiveIntegerField(default=1)
    since_step = models.PositiveIntegerField(default=1)

    @property
    def kind(self) -> TeamPost:
        return TeamPost(self.post)

    @property
    def styled(self) -> str:
        """As in "Lord Derby, Foreign Secretary". Queen Victoria has her title in her name."""
        if self.character.startswith(f"{self.title} "):
            return self.character
        return f"{self.character}, {self.title}" if self.character else self.title

    @property
    def in_words(self) -> str:
        return self.styled if self.character else f"the {self.title}"

    @property
    def at_start(self) -> str:
        """Ready for its verb, with the comma that closes a title."""
        return capital(self.in_words) + ("" if self.styled in (self.character, self.title) else ",")

    @property
    def of_its_power(self) -> str:
        """As in "Belgium's King of the Belgians"."""
        return f"{possessive(self.team.in_words)} {self.title}"

    @property
    def player_name(self) -> str:
        return self.player.name if self.player else ""


class Tenure(TeamRow):
    """A spell in office that is over. It keeps names, not links, so that it outlasts a player's leaving."""

    post = models.CharField(max_length=30)
    title = models.CharField(max_length=200)
    character = models.CharField(max_length=200, blank=True)
    player_name = models.CharField(max_length=200, blank=True)
    since_turn = models.PositiveIntegerField()
    until_turn = models.PositiveIntegerField()
    ended_by = models.CharField(max_length=200)


class Shuffle(TeamRow):
    """A turn's one change of roles, however many things called for it."""

    turn = models.PositiveIntegerField()
    reasons = models.JSONField(default=list)
    succeeded = models.JSONField(default=list, help_text="The posts whose characters have just died or been deposed.")
    amended = models.JSONField(null=True, help_text="Each post's next holder, if not by the proposed rotation.")
    done = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "turn"], name="one_shuffle_a_turn")]


class Death(TeamRow):
    """A line of the secret death list. It names an office, and takes whichever character then holds it."""

    key = models.SlugField()
    post = models.CharField(max_length=30)
    turn = models.PositiveIntegerField()
    successor = models.CharField(max_length=200, blank=True)
    title = models.CharField(max_length=200, blank=True, help_text="The successor's, if it differs.")
    announced = models.BooleanField(default=False)


class Briefing(GameRow):
    """The organiser's words. With no team it is for every team, and with no post for the whole of one."""

    team = models.ForeignKey(Team, on_delete=models.PROTECT, null=True, related_name="+")
    post = models.CharField(max_length=30, blank=True)
    text = models.TextField()
    secret = models.TextField(blank=True, default="", help_text="For the player who is cast in that post, alone.")


class ScenarioFile(models.Model):
    """One file of a game's copy of its scenario. It never changes and may be large, so it is no game row."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="+")
    name = models.TextField(blank=True, help_text="Empty for a file that was worked out from the others.")
    address = models.CharField(max_length=60, blank=True, db_index=True, help_text="Set if browsers may fetch it.")
    content = models.TextField(help_text="In Base64.")
