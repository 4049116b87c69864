from engine.models.announcements import Announcement
from engine.models.desk import Ruling, Taking
from engine.models.games import Backup, Game, Timer
from engine.models.journal import Entry, Receipt, Record
from engine.models.play import Calendar, Caretaking, Choice, Matter, NewsItem, Order, Team
from engine.models.rows import GameRow
from engine.models.seats import Device, Hall, Presence, Seat

__all__ = [
    "Announcement",
    "Backup",
    "Calendar",
    "Caretaking",
    "Choice",
    "Device",
    "Entry",
    "Game",
    "GameRow",
    "Hall",
    "Matter",
    "NewsItem",
    "Order",
    "Presence",
    "Receipt",
    "Record",
    "Ruling",
    "Seat",
    "Taking",
    "Team",
    "Timer",
]
