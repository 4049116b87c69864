from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


@register.filter
def icon(kind: str) -> str:
    """The silhouette that the map uses for a kind of force or work."""
    drawing = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return kind and format_html(drawing, static("mapboard/pieces.svg"), str(kind))
