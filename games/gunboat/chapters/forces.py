"""Forces, works and movement (rulebook sections 5, 7 and 8)."""

from engine.gametype import Step
from engine.services.orders import carry_out_orders
from games.gunboat.actions import budget
from games.gunboat.chapter import Chapter
from games.gunboat.services import purchases
from games.gunboat.services.reports import digest_of_orders
from games.gunboat.views import building

FORCES = Chapter(
    actions=budget.ACTIONS,
    orders=budget.ORDERS,
    panels=building.PANELS,
    pages=building.PAGES,
    steps={
        "works": Step(begin=(carry_out_orders, digest_of_orders("Public works"))),
        "purchases": Step(begin=(carry_out_orders, digest_of_orders("Army and navy estimates"))),
        "placement": Step(begin=(purchases.place_new_forces,)),
    },
)
