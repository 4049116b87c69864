"""The rules in our own words: the briefing, and the help behind each "?"."""

from games.gunboat.chapter import Chapter

GUIDE = Chapter()
