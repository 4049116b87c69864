"""Colonial endeavours and investment (rulebook sections 6 and 7)."""

from engine.gametype import CONTROL_ONLY, Page, Panel, Step
from engine.services.orders import carry_out_orders
from games.gunboat.actions import colonies
from games.gunboat.chapter import Chapter
from games.gunboat.invariants import INVARIANTS
from games.gunboat.services import agents, cession, claims, revolts, travellers
from games.gunboat.services.reports import digest_of_orders
from games.gunboat.views import area_card, cases, charts, colonial, desk

COLONIES = Chapter(
    actions=colonies.ACTIONS,
    orders=colonies.ORDERS,
    choices=(cession.ACCEPT, cession.APPROVE),
    rolls=(agents.PLACES, revolts.UNREST),
    invariants=INVARIANTS,
    cases=(cases.claims, cases.travellers),
    panels=(
        Panel("claims", "gunboat/panels/claims.html", charts.claims, public=True),
        Panel("unrest", "war/unrest.html", colonial.unrest, CONTROL_ONLY, has_subject=True),
    ),
    pages=(
        Page("add-team", "gunboat/traveller_card.html", CONTROL_ONLY, context=desk.traveller_form),
        Page("edit-area", "gunboat/area_editor.html", CONTROL_ONLY, context=area_card.area_card),
    ),
    steps={
        "agents": Step(begin=(agents.dice_for_places, carry_out_orders, digest_of_orders("Agents abroad"))),
        "investment": Step(end=(carry_out_orders, digest_of_orders("The money market"))),
        "rebellions": Step(begin=(carry_out_orders, revolts.call_for_rolls)),
        "time_out": Step(begin=(travellers.propose,)),
        "military": Step(end=(carry_out_orders, claims.renew_attempts)),
        "teams": Step(begin=(travellers.announce,)),
    },
)
