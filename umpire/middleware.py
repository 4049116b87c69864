from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from engine.seats.encryption import is_in_clear, way_to_https
from engine.seats.host import HOST_COOKIE, is_host
from engine.web import csp

View = Callable[[HttpRequest], HttpResponse]


def page_headers(view: View) -> View:
    """No page runs an inline script or style or loads anything from elsewhere, and none is shown again from a cache."""

    def with_headers(request: HttpRequest) -> HttpResponse:
        response = view(request)
        is_a_page = response.get("Content-Type", "").startswith("text/html") and response.status_code != 304
        response.setdefault(csp.HEADER, csp.for_a_page(_host(request)) if is_a_page else csp.INERT)
        response.setdefault("Cache-Control", "no-store")
        # By this fragments.js tells the server's answer from a wi-fi's sign-in page.
        response["Answered-By"] = "umpire"
        return response

    return with_headers


def host_in_private(view: View) -> View:
    """The host's link, and the cookie that it gives, open nothing in clear from another machine."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_in_clear(request) or not (request.path.startswith("/host/") or is_host(request.COOKIES)):
            return view(request)
        response = way_to_https(request, request.get_full_path())
        response.delete_cookie(HOST_COOKIE)
        return response

    return guarded


def _host(request: HttpRequest) -> str:
    try:
        return request.get_host()
    except DisallowedHost:
        return ""
