"""Before the day: the cast list, and each team's pack."""

from engine.core.feature import joined
from features.cast.casting import Casting
from features.cast.feature import cast
from features.packs.feature import packs
from features.packs.pack import Pack
from games.gunboat.packs.cast import company, seat
from games.gunboat.packs.views import position

HOLDS = "its briefing and offices, what it alone knows of the map, how to give an order, and the rules"
PACKS = joined(
    cast(Casting(company, seat)), packs(Pack("gunboat/packs/pack.html", position, ("gunboat/packs/pack.css",), HOLDS))
)
