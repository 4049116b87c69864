from functools import partial

from engine.core.caps import Cap
from engine.core.feature import CONTROL_ONLY, EVERY_ROLE, PLAYERS, TEAMS_ONLY, Feature, HallSlide, Page, Panel
from engine.core.queue import Desk
from engine.models import Role
from engine.news.supplements import Supplement
from engine.webhook.dispatches import Newswire
from features.cast.casting import Troupes
from features.debrief.story import DebriefSection
from features.press import outlets, selectors, views
from features.press.actions import ACTIONS
from features.press.models import Story

JOURNALISTS = frozenset([Role.PRESS])
WRITERS = PLAYERS | JOURNALISTS
NEWSROOM = "features/press/newsroom.html"
STYLESHEET = "features/press/press.css"

CAPS = (
    Cap("press.publish", 40, "stories"),
    Cap("press.correct", 60, "corrections"),
    Cap("press.lead", 60, "changes of lead story"),
)
PANELS = (
    Panel("news-stand", "features/press/news_stand.html", views.news_stand, public=True),
    Panel("hall-press", "features/press/hall_pages.html", views.hall_pages, public=True),
    Panel("front-page", "features/press/front_page.html", views.own_front_page, public=True, has_subject=True),
    # These are personal because it is by the player that an outlet's seat is known.
    Panel("newsroom", "features/press/desk.html", views.newsroom, WRITERS, has_subject=True, personal=True),
    Panel("send-story", "features/press/send.html", views.send_buttons, WRITERS, has_subject=True, personal=True),
    Panel("story-editor", "features/press/editor.html", views.editor, WRITERS, has_subject=True, personal=True),
    Panel("outlets", "features/press/outlets.html", views.oversight, CONTROL_ONLY),
    Panel("masthead", "features/press/masthead_editor.html", views.masthead_editor, CONTROL_ONLY, has_subject=True),
)
PAGES = (
    Page("", NEWSROOM, JOURNALISTS, "Newsroom", views.newsroom_page),
    Page("newsroom", NEWSROOM, TEAMS_ONLY, "Newsroom", views.newsroom_page, tab_for=selectors.has_a_newsroom),
    Page("newsroom", NEWSROOM, CONTROL_ONLY, context=views.newsroom_page),
    Page("press", "features/press/tab.html", CONTROL_ONLY, "Press", views.founding, seldom=True),
    Page("newspaper", "features/press/back_numbers.html", EVERY_ROLE, context=views.back_numbers),
    Page("earlier-stories", "features/press/earlier.html", WRITERS, context=views.earlier_stories),
)


def press(mastheads: outlets.Mastheads = lambda scenario: ()) -> Feature:
    """`mastheads` is given the game's `Opening.scenario`, and returns the outlets that it begins with."""
    return Feature(
        actions=ACTIONS,
        caps=CAPS,
        lay_out=(partial(outlets.lay_out, mastheads),),
        describe=selectors.describe,
        panels=PANELS,
        pages=PAGES,
        slides=(HallSlide("press", "Press", 20, panel="hall-press"),),
        stylesheets=(STYLESHEET,),
        desk=Desk(cases=(views.stories_to_pass,)),
        supplies=(
            Newswire(Story, lambda story: story["printed"] is not None, views.dispatch),
            Supplement("news-stand", views.latest_headline),
            Troupes(outlets.troupes, outlets.meant_by, outlets.found_for_the_cast),
            DebriefSection("features/press/run.html", views.whole_run, STYLESHEET),
        ),
    )
