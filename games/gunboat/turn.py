"""The game turn sequence (rulebook section 15): what happens as each step begins, and as it ends."""

from engine.gametype import Step
from engine.services.orders import carry_out_orders
from games.gunboat.services import agents, claims, income, purchases, travellers
from games.gunboat.services.reports import digest_of_orders

STEPS = {
    "income": Step(end=(income.pay_the_rest, income.report_incomes)),
    "works": Step(begin=(carry_out_orders, digest_of_orders("Public works"))),
    "purchases": Step(begin=(carry_out_orders, digest_of_orders("Army and navy estimates"))),
    "placement": Step(begin=(purchases.place_new_forces,)),
    "agents": Step(begin=(agents.dice_for_places, carry_out_orders, digest_of_orders("Agents abroad"))),
    "investment": Step(end=(carry_out_orders, digest_of_orders("The money market"))),
    "time_out": Step(begin=(travellers.propose,)),
    "military": Step(end=(carry_out_orders,)),
    "claims": Step(end=(claims.settle_the_rest,)),
    "wars": Step(end=(claims.refer_rivals,)),
    "teams": Step(begin=(travellers.announce,)),
}
