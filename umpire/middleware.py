from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from engine import policy

View = Callable[[HttpRequest], HttpResponse]


def page_headers(view: View) -> View:
    """No page runs an inline script or style or loads anything from elsewhere, and none is shown again from a cache."""

    def with_headers(request: HttpRequest) -> HttpResponse:
        response = view(request)
        is_a_page = response.get("Content-Type", "").startswith("text/html") and response.status_code != 304
        response.setdefault(policy.HEADER, policy.for_a_page(_host(request)) if is_a_page else policy.INERT)
        response.setdefault("Cache-Control", "no-store")
        return response

    return with_headers


def _host(request: HttpRequest) -> str:
    try:
        return request.get_host()
    except DisallowedHost:
        return ""
