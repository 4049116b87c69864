"""Taking a seat, by a card's link or its short code."""

import secrets

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from engine import limits
from engine.models import Device, Seat
from engine.refusals import Refusal, TooFast
from engine.selectors.seats import COOKIE, TOKEN, seat_with_card, seat_with_code, seat_with_token
from engine.services.seats import admit

A_YEAR = 365 * 24 * 60 * 60
BROWSER_COOKIE = "browser"
# The first whose words are all in the browser's User-Agent names it. An iPad may say that it is a Mac.
KINDS_OF_DEVICE = (
    (("iPhone",), "iPhone"),
    (("iPad",), "iPad"),
    (("Android", "Mobile"), "Android phone"),
    (("Android",), "Android tablet"),
    (("CrOS",), "Chromebook"),
    (("Windows",), "Windows computer"),
    (("Macintosh",), "Mac or iPad"),
    (("Linux",), "Linux computer"),
)


@require_GET
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    card = seat_with_card(token)
    if seat := card or seat_with_token(token):
        return seated(request, seat, seat.path + request.GET.get("to", ""), as_host=card is None)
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


def seated(request: HttpRequest, seat: Seat, back_to: str = "", *, as_host: bool = False) -> HttpResponse:
    browser = request.COOKIES.get(BROWSER_COOKIE, "")
    browser = browser if TOKEN.fullmatch(browser) else secrets.token_urlsafe(18)
    try:
        device = admit(seat, browser, kind_of_device(request), as_host=as_host)
    except Refusal as refusal:
        return join_box(request, typed=seat.spaced_code, problem=refusal.message, status=refusal.status)
    response = shown_to_seat(request, device, back_to)
    remember(response, request, BROWSER_COOKIE, browser)
    return response


def shown_to_seat(request: HttpRequest, device: Device, back_to: str = "") -> HttpResponse:
    """The cookie belongs to the seat's own path, so one browser can hold many seats."""
    path = device.seat.path
    returning = back_to.startswith(path) and back_to.isascii() and back_to.isprintable()
    response = HttpResponseRedirect(back_to if returning else path)
    remember(response, request, COOKIE, device.token, path)
    return response


def kind_of_device(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((name for words, name in KINDS_OF_DEVICE if all(word in agent for word in words)), "Unknown device")
