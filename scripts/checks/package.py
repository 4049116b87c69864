"""Installs into clean environments elsewhere, and uses the demo game in each: python -m scripts.checks.package"""

import os
import re
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from scripts import CHECKOUT, THIS_PYTHON, this_platform
from scripts.bundler.__main__ import make
from scripts.bundler.targets import PLATFORMS
from scripts.localstack import services
from scripts.localstack.processes import LOOPBACK, free_port, unwind_on_signals

STYLESHEET = re.compile(r'href="((/static/\w+/)[^"]+\.css)"')
SEAT = re.compile(r'href="([^"]+)" data-seat="gunboat/([\w-]+)"')
MAP = re.compile(r'<game-map data-geometry="([^"]+)"')
POWERS = 13
PAGES = {"control": ("", "map", "cards"), "britain": ("", "map", "treasury", "news", "briefing"), "hall": ("",)}


def main() -> str | None:
    unwind_on_signals()
    faults = []
    for way, install in {"From git": _from_git, "From the wheel, in a bundle": _from_a_bundle}.items():
        with TemporaryDirectory() as name:
            found = _try_out(install(Path(name)), Path(name))
        faults += [f"{way}: {fault}" for fault in found]
        if not found:
            print(f"{way}: the demo serves its pages, their styles, the map and the scenario.", flush=True)
    return "\n".join(faults) or None


def _from_git(folder: Path) -> Path:
    """The last commit, with no pins, as its users will."""
    venv.create(home := folder / "venv", with_pip=True, symlinks=True)
    command = [str(home / "bin/pip"), "install", "--quiet", "--no-compile", f"git+{CHECKOUT.as_uri()}"]
    subprocess.run(command, cwd=folder, check=True)
    return home


def _from_a_bundle(folder: Path) -> Path:
    """Its file to double-click installs the wheel and the pinned ones, with no index."""
    here = PLATFORMS[this_platform()]
    make(folder / "stick", [here], [THIS_PYTHON])
    bare = {"HOME": str(folder), "PATH": f"{Path(sys.executable).resolve().parent}:{os.defpath}"}
    command = [str(folder / "stick" / here.launcher), "--help"]
    subprocess.run(command, env=bare, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    (home,) = folder.glob("*/*/gunboat-umpire-program")
    return home


def _try_out(home: Path, folder: Path) -> list[str]:
    python, port = home / "bin/python", free_port()
    settings = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "UMPIRE_URL", "PYTHONPATH"), "")
    settings["UMPIRE_DATA"] = str(folder / "data")
    with (
        services.web(python, settings, LOOPBACK, port, folder / "web.log"),
        httpx.Client(base_url=f"http://{LOOPBACK}:{port}", follow_redirects=True, trust_env=False, timeout=60) as web,
    ):
        environment = services.environment(settings)
        link = subprocess.check_output([home / "bin/umpire", "link"], env=environment, cwd=folder, text=True)
        return list(_faults(python, web, link.strip()))


def _faults(python: Path, browser: httpx.Client, host_link: str) -> Iterator[str]:
    seats = {seat: link for link, seat in SEAT.findall(browser.get(host_link).text)}
    if len(teams := set(seats) - {"control", "hall"}) != POWERS:
        yield f"The lobby offers {len(teams)} powers."
        return
    static = ""
    for seat, slugs in PAGES.items():
        home = browser.get(seats[seat]).url
        for slug in slugs:
            page = browser.get(home.join(slug))
            style, drawn = STYLESHEET.search(page.text), MAP.search(page.text)
            if page.status_code != 200:
                yield f"{page.url.path} answers {page.status_code}."
            elif style and browser.get(style[1]).headers["content-type"].startswith("text/css"):
                static = style[2]
            else:
                yield f"{page.url.path} has no styles."
            if slug == "map" and not (drawn and '"egypt"' in browser.get(drawn[1]).text):
                yield f"{page.url.path} has no map."
    for name in _committed("static"):
        if browser.get(static + name).status_code != 200:
            yield f"static/{name} is not served."
    (bundled,) = python.parent.parent.glob("lib/*/site-packages/umpire/_bundled")
    yield from (
        f"{folder}/{name} is missing."
        for folder in ("templates", "docs/rules")
        for name in _committed(folder)
        if not (bundled / folder / name).exists()
    )


def _committed(folder: str) -> list[str]:
    listing = ["git", "ls-tree", "-r", "--name-only", f"HEAD:{folder}"]
    return subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines()


if __name__ == "__main__":
    sys.exit(main())
