"""The rules in our own words: the briefing, the help behind each "?", and Control's prompts."""

from engine.views.guides import guide_pages, prompt_panel
from games.gunboat.chapter import Chapter

GUIDE = Chapter(pages=guide_pages("gunboat"), panels=(prompt_panel("gunboat"),))
