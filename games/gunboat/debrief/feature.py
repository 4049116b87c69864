"""The end of the day. Each turn's snapshot is taken once every other feature has finished with it."""

from engine.core.feature import Feature, Panel, Step, joined
from features.debrief.feature import debrief
from features.debrief.story import Story, TeamFile, TimeLapse
from games.gunboat.debrief import views
from games.gunboat.debrief.ledgers import LEDGERS
from games.gunboat.debrief.secrets import secrets
from games.gunboat.paper import snapshots

STORY = Story(
    figures=views.figures,
    secrets=secrets,
    time_lapse=TimeLapse(
        views.turns, views.frames, views.outlines, "gunboat/debrief/maps.html", "gunboat/debrief/wall_map.html"
    ),
    team_file=TeamFile(
        "Who held office", views.offices, "gunboat/debrief/offices.html", "gunboat/debrief/succession.html"
    ),
    appendices=(Panel("wars-and-treaties", "gunboat/debrief/wars_and_treaties.html", views.wars_and_treaties),),
    ledgers=LEDGERS,
    styles=("mapboard/plate.css", "gunboat/debrief/debrief.css"),
    team_is="power",
    charts_are="The fortunes of the powers",
    secrets_are="the secret treaties, the sponsors of revolts and the unused deaths",
    take_home_is="One file with the map, the charts, the offices, the treaties, the newspaper and the secrets that you "
    "have revealed. It has no cash, sealed orders or notes.",
    ledgers_are="The ledgers, with every team's cash",
)
DEBRIEF = joined(
    Feature(lay_out=(snapshots.keep_the_opening,), steps={"planning": Step(end=(snapshots.keep_the_turn,))}),
    debrief(STORY),
)
