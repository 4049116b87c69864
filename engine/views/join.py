"""Taking a seat, by a card's link or its short code."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from engine import limits
from engine.models import Seat
from engine.refusals import TooFast
from engine.selectors.seats import COOKIE, seat_with_code, seat_with_token

A_YEAR = 365 * 24 * 60 * 60


@require_GET
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    if seat := seat_with_token(token):
        return seated(request, seat, seat.path + request.GET.get("to", ""))
    return join_box(request, problem="That card is no longer good. Ask Control for the new code.", status=404)


@require_http_methods(["GET", "HEAD", "POST"])
def by_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return join_box(request)
    typed, back_to = request.POST.get("code", ""), request.POST.get("next", "")
    address = request.META.get("REMOTE_ADDR", "")
    try:
        limits.guesses.check(address)
    except TooFast as refusal:
        return join_box(request, typed=typed, back_to=back_to, problem=refusal.message, status=refusal.status)
    if seat := seat_with_code(typed):
        return seated(request, seat, back_to)
    limits.guesses.miss(address)
    problem = "No seat has that code. Check it against your card."
    return join_box(request, typed=typed, back_to=back_to, problem=problem, status=400)


def join_box(
    request: HttpRequest, *, typed: str = "", back_to: str = "", note: str = "", problem: str = "", status: int = 200
) -> HttpResponse:
    context = {"typed": typed[:40], "back_to": back_to, "note": note, "problem": problem}
    return render(request, "engine/join.html", context, status=status)


def remember(response: HttpResponse, request: HttpRequest, name: str, value: str, path: str = "/") -> None:
    response.set_cookie(name, value, A_YEAR, path=path, httponly=True, samesite="Lax", secure=request.is_secure())


def seated(request: HttpRequest, seat: Seat, back_to: str = "") -> HttpResponse:
    """The cookie belongs to the seat's own path, so one browser can hold many seats."""
    returning = back_to.startswith(seat.path) and back_to.isascii() and back_to.isprintable()
    response = HttpResponseRedirect(back_to if returning else seat.path)
    remember(response, request, COOKIE, seat.token, seat.path)
    return response
