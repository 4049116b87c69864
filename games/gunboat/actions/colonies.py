"""The colonial minister's forms, and those of the umpires at the map."""

from engine.forms import ActionForm, Flag, OrderForm, Shares, Whole, team_field
from engine.gametype import Action, OrderKind, Who
from engine.models import Order
from games.gunboat.services import (
    agents,
    cession,
    claim_results,
    claims,
    interventions,
    investment,
    revolts,
    travellers,
)
from games.gunboat.services.campaign import and_proceed
from mapboard.fields import forces_field, land_field


class AreaOrderForm(OrderForm):
    area = land_field()


class ExpeditionForm(AreaOrderForm):
    forces = forces_field(required=False, help_text="A beaten force that stayed there is added by itself.")


class PossessionForm(ExpeditionForm):
    press_on = Flag(help_text="Attack even if a rival makes the area its Protectorate first.")


class AreaForm(ActionForm):
    area = land_field()


class RollForm(AreaForm):
    face = Whole(0, 99, required=False, help_text="For Control: what a real d10 showed, from 0 to 9.")


class DecreeForm(AreaForm):
    in_revolt = Flag()


class CessionForm(AreaForm):
    to = team_field()


class GuestForm(AreaForm):
    guest = team_field()


class SplitForm(AreaForm):
    shares = Shares()


class ProspectForm(AreaForm):
    team = team_field()


ORDERS = (
    OrderKind(
        agents.SEND,
        "Send an Agent",
        AreaOrderForm,
        "A",
        "agents",
        agents.quote,
        agents.send,
        plain_when=Order.Status.DONE,
    ),
    OrderKind(
        investment.PLACE,
        "Invest",
        AreaOrderForm,
        "B",
        "investment",
        investment.quote,
        investment.place,
        plain_when=Order.Status.DONE,
    ),
    OrderKind(revolts.INSPIRE, "Stir up a revolt", AreaOrderForm, "B", "rebellions", revolts.quote, revolts.inspire),
    *(
        OrderKind(name, title, form, "C", "military", quote, claims.declare, plain_when)
        for name, title, form, quote, plain_when in (
            (
                claims.PROTECTORATE,
                "Seek a Protectorate",
                AreaOrderForm,
                claims.quote_protectorate,
                Order.Status.UNDER_WAY,
            ),
            (claims.POSSESSION, "Take Possession", PossessionForm, claims.quote_possession, Order.Status.UNDER_WAY),
            (claims.SUPPRESSION, "Put down a revolt", ExpeditionForm, claims.quote_suppression, None),
        )
    ),
    OrderKind(
        interventions.INTERVENE,
        "Oppose another power's expedition",
        ExpeditionForm,
        lock="D",
        step="reaction",
        quote=interventions.quote_intervention,
        carry_out=interventions.intervene,
    ),
)
ACTIONS = (
    Action("claims.back_down", "Give up a claim before lock D", Who.TEAM, AreaForm, and_proceed(claims.back_down)),
    Action("claims.roll", "Roll for a claim", Who.TEAM, RollForm, claim_results.roll),
    Action("claims.apply", "Apply a claim's result", Who.CONTROL_FOR_TEAM, AreaForm, and_proceed(claim_results.apply)),
    Action("revolts.test", "Test a Possession for revolt", Who.CONTROL, RollForm, revolts.test),
    Action("revolts.decree", "Begin or end a revolt without a roll", Who.CONTROL, DecreeForm, revolts.decree),
    Action("colonies.cede", "Offer a colony to another power", Who.TEAM, CessionForm, cession.offer),
    Action("colonies.admit", "Let a power send an Agent to a Protectorate", Who.TEAM, GuestForm, agents.admit),
    Action("colonies.expel", "Order a power out of a Protectorate", Who.TEAM, GuestForm, agents.expel),
    Action(
        "investments.split", "Register a division of an area's output", Who.TEAM, SplitForm, investment.register_split
    ),
    Action("teams.add", "Add a TEAM to the coming list", Who.CONTROL, ProspectForm, travellers.add),
    Action("teams.strike", "Strike a TEAM from the coming list", Who.CONTROL, ProspectForm, travellers.strike),
)
