from engine.core.feature import Feature
from engine.desk import actions, commands, search, views

DESK = Feature(actions=actions.ACTIONS, panels=views.PANELS, pages=(*search.PAGES, *commands.PAGES, *views.PAGES))
