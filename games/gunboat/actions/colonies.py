"""The colonial minister's forms, and those of the umpires at the map."""

from functools import partial

from engine.forms import ActionForm, OrderForm, Shares, Whole, team_field
from engine.gametype import Action, OrderKind, Who
from games.gunboat.services import agents, claims, investment, travellers
from mapboard.fields import forces_field, land_field
from mapboard.rules.kinds import Status


class AreaOrderForm(OrderForm):
    area = land_field()


class PossessionForm(AreaOrderForm):
    forces = forces_field()


class AreaForm(ActionForm):
    area = land_field()


class RollForm(AreaForm):
    face = Whole(0, 99, required=False, help_text="For Control: what a real d10 showed, from 0 to 9.")


class GuestForm(AreaForm):
    guest = team_field()


class SplitForm(AreaForm):
    shares = Shares()


class ProspectForm(AreaForm):
    team = team_field()


ORDERS = (
    OrderKind(agents.SEND, "Send an Agent", AreaOrderForm, "A", "agents", agents.quote, agents.send),
    OrderKind(investment.PLACE, "Invest", AreaOrderForm, "B", "investment", investment.quote, investment.place),
    OrderKind(
        claims.KINDS[Status.PROTECTORATE],
        "Seek a Protectorate",
        AreaOrderForm,
        lock="C",
        step="military",
        quote=claims.quote_protectorate,
        carry_out=partial(claims.declare, Status.PROTECTORATE),
    ),
    OrderKind(
        claims.KINDS[Status.POSSESSION],
        "Take Possession",
        PossessionForm,
        lock="C",
        step="military",
        quote=claims.quote_possession,
        carry_out=partial(claims.declare, Status.POSSESSION),
    ),
)
ACTIONS = (
    Action("claims.back_down", "Give up a claim before lock D", Who.TEAM, AreaForm, claims.back_down),
    Action("claims.roll", "Roll for a claim", Who.TEAM, RollForm, claims.roll),
    Action("claims.apply", "Apply the result of a claim", Who.CONTROL_FOR_TEAM, AreaForm, claims.apply),
    Action("colonies.admit", "Let a power send an Agent to a Protectorate", Who.TEAM, GuestForm, agents.admit),
    Action("colonies.expel", "Order a power out of a Protectorate", Who.TEAM, GuestForm, agents.expel),
    Action(
        "investments.split", "Register a division of an area's output", Who.TEAM, SplitForm, investment.register_split
    ),
    Action("teams.add", "Add a TEAM to the coming list", Who.CONTROL, ProspectForm, travellers.add),
    Action("teams.strike", "Strike a TEAM from the coming list", Who.CONTROL, ProspectForm, travellers.strike),
)
