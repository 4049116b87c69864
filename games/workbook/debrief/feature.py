from engine.core.feature import Feature, joined
from features.debrief.feature import debrief
from features.debrief.story import DebriefSection, Story, TeamFile, TimeLapse
from games.workbook.debrief import charts, ledgers, secrets, time_lapse, views

STYLESHEET, TEAM, MAP = "workbook/debrief/record.css", "workbook/debrief/team.html", "workbook/debrief/map.html"
STORY = Story(
    figures=charts.figures,
    secrets=secrets.secrets,
    time_lapse=TimeLapse(time_lapse.turns, time_lapse.frames, time_lapse.outlines, "workbook/debrief/maps.html", MAP),
    team_file=TeamFile(context=views.team_file, template=TEAM, wall=TEAM),
    ledgers={"tracks": ledgers.tracks, "changes": ledgers.changes, "orders": ledgers.orders},
    styles=(STYLESHEET,),
    charts_are="The tracks, turn by turn",
    secrets_are="groups, hidden cards and tracks, who did what, secret ballots and briefings",
    take_home_is="One file with the public charts, any map, the votes, the press and whatever you have revealed.",
    ledgers_are="Every track, change and order",
)
DEBRIEF = joined(
    debrief(STORY), Feature(supplies=(DebriefSection("workbook/debrief/record.html", views.record, STYLESHEET),))
)
