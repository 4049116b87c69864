"""The actions that every game type has."""

from engine.actions import choices, clock, control, hall, journal, news, orders, pace, people

ENGINE_ACTIONS = (
    *clock.ACTIONS,
    *news.ACTIONS,
    *orders.ACTIONS,
    *choices.ACTIONS,
    *control.ACTIONS,
    *journal.ACTIONS,
    *pace.ACTIONS,
    *people.ACTIONS,
    *hall.ACTIONS,
)
