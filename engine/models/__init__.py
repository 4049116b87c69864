from engine.models.games import Backup, Game, Timer
from engine.models.journal import Entry, Receipt, Record
from engine.models.play import Calendar, Caretaking, Choice, Matter, NewsItem, Order, Team
from engine.models.rows import GameRow
from engine.models.seats import Presence, Seat

__all__ = [
    "Backup",
    "Calendar",
    "Caretaking",
    "Choice",
    "Entry",
    "Game",
    "GameRow",
    "Matter",
    "NewsItem",
    "Order",
    "Presence",
    "Receipt",
    "Record",
    "Seat",
    "Team",
    "Timer",
]
