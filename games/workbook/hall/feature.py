from engine.core.feature import Feature, HallSlide
from engine.standard import NEWS_SLIDE
from games.workbook.hall import views
from games.workbook.scenario.records import SlideKind
from games.workbook.scenario.rulebook import Rulebook

HALL_BOARDS = Feature(
    panels=views.PANELS,
    slides=(
        HallSlide(SlideKind.TRACKS.value, "Standings", 25, "hall-tracks"),
        HallSlide(SlideKind.CHARTS.value, "Charts", 12, "hall-charts"),
        HallSlide(SlideKind.FIGURES.value, "Other figures", 12, "hall-figures"),
        NEWS_SLIDE,
    ),
)


def map_slide_of(book: Rulebook) -> Feature:
    """Places that are only a list make no picture, unless a phase asks for it."""
    is_drawn = book.settings.map or any(place.next_to or place.x is not None for place in book.places)
    is_wanted = book.places and (is_drawn or any(phase.board == SlideKind.MAP for phase in book.phases))
    return Feature(
        slides=(HallSlide(SlideKind.MAP.value, "Map", 25, template="workbook/map/hall.html"),) if is_wanted else ()
    )
