"""The service ministers' forms."""

from engine.forms import ActionForm, Flag, Money, OrderForm, Text, Word, team_field, teams_field
from engine.gametype import Action, OrderKind, Who
from engine.models import Order
from games.gunboat.selectors.shipbuilding import BUILD_TO_ORDER, INVENTIONS
from games.gunboat.services import canals, inventions, moves, purchases, railways, ship_deals, works
from mapboard.fields import area_field, force_field, forces_field, land_field, passage_field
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


class MoveForm(OrderForm):
    area = area_field()
    forces = forces_field()


class WaiverForm(ActionForm):
    area = area_field()
    forces = forces_field()
    reason = Text()


class RailwayForm(OrderForm):
    area = land_field()


class CanalForm(OrderForm):
    canal = passage_field()


class CanalEditForm(ActionForm):
    partial = True
    canal = passage_field()
    suitable = Flag(help_text="What a survey finds.")
    dug = Flag(help_text="True opens it at once; false leaves it a site.")


class CommissionForm(ActionForm):
    builder = team_field()
    kind = Word(kind for kind in ForceKind if kind.is_ship)
    price = Money(0, help_text="What the buyer pays the builder, which itself pays the list price.")


class SaleForm(ActionForm):
    force = force_field()
    buyer = team_field()
    price = Money(0)


class DealForm(ActionForm):
    deal = Text(250, help_text="The key that the proposal was given.")


class BuildToOrderForm(DealForm, OrderForm):
    pass


class InventionForm(ActionForm):
    kind = Word(INVENTIONS)
    powers = teams_field(required=False, help_text="Every power that may build them.")


ORDERS = (
    OrderKind(
        works.BUILD,
        "Build a shipyard or coaling station",
        BuildForm,
        "A",
        "works",
        works.quote,
        works.build,
        plain_when=Order.Status.DONE,
    ),
    OrderKind(
        railways.BUILD,
        "Build a section of railway",
        RailwayForm,
        "A",
        "works",
        railways.quote,
        railways.build,
        plain_when=Order.Status.DONE,
    ),
    OrderKind(canals.SURVEY, "Survey a canal site", CanalForm, "A", "works", canals.quote_survey, canals.survey),
    OrderKind(canals.DIG, "Dig a canal", CanalForm, "A", "works", canals.quote_canal, canals.dig),
    OrderKind(purchases.BUY, "Buy a force", BuyForm, "A", "purchases", purchases.quote, purchases.buy),
    OrderKind(
        BUILD_TO_ORDER,
        "Build the ship that another power has asked for",
        BuildToOrderForm,
        "A",
        "purchases",
        ship_deals.quote,
        ship_deals.build,
    ),
    OrderKind(
        moves.MOVE,
        "Move forces",
        MoveForm,
        "C",
        "military",
        moves.quote,
        moves.carry_out,
        plain_when=Order.Status.UNDER_WAY,
    ),
)
ACTIONS = (
    Action("works.close", "Close a shipyard or coaling station", Who.TEAM, CloseForm, works.close),
    Action("forces.disband", "Disband a force", Who.TEAM, DisbandForm, purchases.disband),
    Action("ships.commission", "Ask another power to build a ship", Who.TEAM, CommissionForm, ship_deals.commission),
    Action("ships.offer", "Offer a ship to another power", Who.TEAM, SaleForm, ship_deals.offer),
    Action("ships.accept", "Buy a ship that has been offered", Who.TEAM, DealForm, ship_deals.accept),
    Action("ships.call_off", "Decline or withdraw a deal for a ship", Who.TEAM, DealForm, ship_deals.call_off),
    Action("routes.waive", "Let forces go to an area by any route", Who.CONTROL, WaiverForm, moves.waive),
    Action("canals.edit", "Rule on a canal or its site", Who.CONTROL, CanalEditForm, canals.edit),
    Action("inventions.announce", "Say who may build a new ship", Who.CONTROL, InventionForm, inventions.announce),
)
