from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def page_headers(view: View) -> View:
    """No page runs a script or loads anything from elsewhere, and none is shown again from a cache."""

    def with_headers(request: HttpRequest) -> HttpResponse:
        response = view(request)
        # Some Safaris do not count a page's own WebSocket as 'self'.
        sockets = f"ws://{request.get_host()} wss://{request.get_host()}" if response.status_code == 200 else ""
        response.setdefault(
            "Content-Security-Policy",
            f"default-src 'self'; connect-src 'self' {sockets}; style-src 'self' 'unsafe-inline'; "
            "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        )
        response.setdefault("Cache-Control", "no-store")
        return response

    return with_headers
