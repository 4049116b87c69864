"""The actions that every game type has."""

from engine.actions import clock, control, news, orders

ENGINE_ACTIONS = (*clock.ACTIONS, *news.ACTIONS, *orders.ACTIONS, *control.ACTIONS)
