"""The actions that every game type has."""

from engine.actions import choices, clock, control, news, orders, pace

ENGINE_ACTIONS = (*clock.ACTIONS, *news.ACTIONS, *orders.ACTIONS, *choices.ACTIONS, *control.ACTIONS, *pace.ACTIONS)
