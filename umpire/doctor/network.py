"""The port, and the address at which tablets will look for the server."""

import errno
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from filelock import FileLock, Timeout

from engine.seats.addresses import EVERY_INTERFACE, lan_addresses
from umpire import certificate, server
from umpire.doctor.findings import Finding, Severity, first_line

ANSWER_SECONDS = 5


def examine(host: str, port: int) -> Iterator[Finding]:
    yield _port(host, port)
    yield _address(host, port)
    if known_by := certificate.fingerprint():
        yield Finding("certificate", Severity.OK, f"Its SHA-256 fingerprint is {known_by}.")


def _port(host: str, port: int) -> Finding:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            found = f"Cannot serve on {host}, port {port}: {first_line(error).partition(' (')[0].lower()}."
            return Finding("port", Severity.PROBLEM, found, "Start the server with another --port or --host.")
        if server.last_address()[1] == port and (_holds_the_games() or _answers(host, port)):
            return Finding("port", Severity.OK, f"Gunboat Umpire is running on port {port}.")
        remedy = f"Close that program, or start the server with --port {port + 1 if port < 65535 else 8000}."
        return Finding("port", Severity.PROBLEM, f"Another program is using port {port}.", remedy)
    return Finding("port", Severity.OK, f"Port {port} is free.")


def _holds_the_games() -> bool:
    try:
        FileLock(settings.DATA_DIR / "server.lock", timeout=0).acquire().lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def _answers(host: str, port: int) -> bool:
    """A server on PostgreSQL holds no lock."""
    loopback = "::1" if ":" in host else "127.0.0.1"
    with suppress(OSError, HTTPException), closing(HTTPConnection(loopback, port, timeout=ANSWER_SECONDS)) as web:
        web.request("GET", "/healthz")
        return web.getresponse().read(64) in (b"ok\n", b"The database is out of reach.\n")
    return False


def _address(host: str, port: int) -> Finding:
    if settings.PUBLIC_URL:
        return _chosen_address(port)
    urls = [address.url for address in lan_addresses(port, listening_on=host)]
    if not urls and host not in EVERY_INTERFACE:
        found = f"Tablets cannot reach a server that listens only on {host}."
        return Finding("address", Severity.WARNING, found, "Start it with --host 0.0.0.0.")
    if not urls:
        return Finding("address", Severity.WARNING, "This computer is on no network.", "Connect it to the router.")
    if ipaddress.ip_address(urlsplit(urls[0]).hostname or "").is_link_local:
        found = f"No router has given this computer an address; it has only {urls[0]}."
        return Finding("address", Severity.WARNING, found, "Check the cable or the wi-fi, and that the router is on.")
    found = f"Tablets join at {' or '.join(urls)}. Only a tablet can try the firewall: see Join cards, Test the hall."
    return Finding("address", Severity.OK, found)


def _chosen_address(port: int) -> Finding:
    """A name is not looked up, since that would be a question to the network."""
    found = f"Tablets join at {settings.PUBLIC_URL}, as UMPIRE_URL says."
    own = [urlsplit(address.url).hostname for address in lan_addresses(port)]
    with suppress(ValueError):
        if str(ipaddress.IPv4Address(urlsplit(settings.PUBLIC_URL).hostname)) not in own:
            remedy = "That is right behind Docker or a proxy. Otherwise correct UMPIRE_URL, or remove it."
            return Finding("address", Severity.WARNING, f"{found} That is not this computer's address.", remedy)
    return Finding("address", Severity.OK, found)
