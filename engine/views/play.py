"""The frame of a game that is played on one page. Its template extends "engine/play.html"."""

from engine.audience import Role
from engine.gametype import Board, Page
from engine.views.decisions import CHOICE_PANELS
from engine.views.guides import guide_pages
from engine.views.screens import CARDS_PAGE, ENGINE_FRAGMENTS, ENGINE_PANELS, JOURNAL_PAGE, NEWS_PAGE

PLAY_PANELS = (*ENGINE_PANELS, *CHOICE_PANELS)
PLAY_PAGES = (*guide_pages(), NEWS_PAGE, JOURNAL_PAGE, CARDS_PAGE, *ENGINE_FRAGMENTS)
HALL_PAGE = Page("", "engine/hall.html", frozenset([Role.HALL]), "Display")
NEWS_BOARD = Board("news", "News", 15, panel="hall-paper")
