"""Colonial endeavours and investment (rulebook sections 6 and 7)."""

from engine.gametype import CONTROL_ONLY, Page, Panel, Step
from engine.services.orders import carry_out_orders
from games.gunboat.actions import colonies
from games.gunboat.chapter import Chapter
from games.gunboat.invariants import INVARIANTS
from games.gunboat.services import agents, claims, travellers
from games.gunboat.services.reports import digest_of_orders
from games.gunboat.views import charts, desk

COLONIES = Chapter(
    actions=colonies.ACTIONS,
    orders=colonies.ORDERS,
    invariants=INVARIANTS,
    panels=(Panel("claims", "gunboat/panels/claims.html", charts.claims, public=True),),
    pages=(Page("add-team", "gunboat/traveller_card.html", CONTROL_ONLY, context=desk.traveller_form),),
    steps={
        "agents": Step(begin=(agents.dice_for_places, carry_out_orders, digest_of_orders("Agents abroad"))),
        "investment": Step(end=(carry_out_orders, digest_of_orders("The money market"))),
        "time_out": Step(begin=(travellers.propose,)),
        "military": Step(end=(carry_out_orders,)),
        "claims": Step(end=(claims.settle_the_rest,)),
        "wars": Step(end=(claims.refer_rivals,)),
        "teams": Step(begin=(travellers.announce,)),
    },
)
