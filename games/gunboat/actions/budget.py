"""The service ministers' forms."""

from engine.forms import ActionForm, OrderForm, Word
from engine.gametype import Action, OrderKind, Who
from games.gunboat.services import purchases, works
from mapboard.fields import area_field, force_field, land_field
from mapboard.rules.kinds import ForceKind, WorkKind

PORTS = (WorkKind.SHIPYARD, WorkKind.COALING_STATION)


class BuildForm(OrderForm):
    kind = Word(PORTS)
    area = land_field()


class CloseForm(ActionForm):
    kind = Word(PORTS)
    area = land_field()


class BuyForm(OrderForm):
    kind = Word(ForceKind)
    area = area_field(help_text="A home area, or for a ship a sea beside a shipyard.")


class DisbandForm(ActionForm):
    force = force_field()


ORDERS = (
    OrderKind(works.BUILD, "Build a shipyard or coaling station", BuildForm, "A", "works", works.quote, works.build),
    OrderKind(purchases.BUY, "Buy a force", BuyForm, "A", "purchases", purchases.quote, purchases.buy),
)
ACTIONS = (
    Action("works.close", "Close a shipyard or coaling station", Who.TEAM, CloseForm, works.close),
    Action("forces.disband", "Disband a force", Who.TEAM, DisbandForm, purchases.disband),
)
