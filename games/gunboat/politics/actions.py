"""The forms of a government's dealings with its public, and of Control's dealings with fate."""

from engine.core.feature import Action, Who
from engine.core.forms import ActionForm, KeyField, NoInput, Serial, Text, Word, team_field
from engine.people.actions import Name
from games.gunboat.politics import deaths, support
from teams.models import Death
from teams.rules import TeamPost


class DispleasureForm(ActionForm):
    words = Text(required=False, help_text="What the monarch says, for the paper.")


class MisconductForm(ActionForm):
    team = team_field()
    reason = Text(required=False, help_text="Read by all.")


class DoomForm(ActionForm):
    team = team_field()
    post = Word(TeamPost)
    turn = Serial(required=False, help_text="Leave out for this turn.")
    successor = Name(required=False, help_text="The character who takes the office.")


class DeathForm(ActionForm):
    death = KeyField(Death, "death")


ACTIONS = (
    Action("support.bribe", "Bribe the public", Who.TEAM, NoInput, support.bribe),
    Action("support.displease", "Make the monarch's displeasure known", Who.TEAM, DispleasureForm, support.displease),
    Action(
        "support.misconduct", "Punish unconstitutional conduct", Who.CONTROL, MisconductForm, support.punish_misconduct
    ),
    Action("deaths.add", "Add to the death list", Who.CONTROL, DoomForm, deaths.add),
    Action("deaths.strike", "Strike a name off the death list", Who.CONTROL, DeathForm, deaths.strike),
    Action("deaths.announce", "Release the news of a death", Who.CONTROL, DeathForm, deaths.announce),
)
