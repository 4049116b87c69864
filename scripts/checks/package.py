"""Installs the last commit into a clean environment elsewhere, and uses it: python -m scripts.checks.package"""

import re
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from scripts.environment import CHECKOUT
from scripts.localstack import services
from scripts.localstack.processes import LOOPBACK, free_port, unwind_on_signals

STYLESHEET = re.compile(r'href="((/static/\w+/)[^"]+\.css)"')
POWERS = 13
PAGES = {"control": ("", "map", "cards"), "britain": ("", "map", "treasury", "news", "briefing"), "hall": ("",)}


def main() -> str | None:
    unwind_on_signals()
    with TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        python = _install(folder / "venv")
        settings = {"UMPIRE_DATA": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": "", "PYTHONPATH": ""}
        with (
            services.web(python, settings, LOOPBACK, port, folder / "web.log"),
            httpx.Client(base_url=f"http://{LOOPBACK}:{port}", follow_redirects=True, trust_env=False) as browser,
        ):
            faults = list(_faults(python, settings, browser))
    if not faults:
        print("The installed package serves its pages, their styles, the map and the scenario.")
    return "\n".join(faults) or None


def _install(folder: Path) -> Path:
    """With no pins, as its users will."""
    venv.create(folder, with_pip=True, symlinks=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", f"git+{CHECKOUT.as_uri()}"], cwd=folder, check=True)
    subprocess.run([folder / "bin/umpire", "--version"], cwd=folder, check=True)
    return folder / "bin/python"


def _faults(python: Path, settings: dict[str, str], browser: httpx.Client) -> Iterator[str]:
    game = services.new_game(python, settings)
    if len(teams := set(game["seats"]) - {"control", "hall"}) != POWERS:
        yield f"The scenario has {len(teams)} powers."
    static = ""
    for seat, slugs in PAGES.items():
        home = browser.get(game["seats"][seat]["link"]).url
        for page in (browser.get(home.join(slug)) for slug in slugs):
            style = STYLESHEET.search(page.text)
            if page.status_code != 200:
                yield f"{page.url.path} answers {page.status_code}."
            elif style and browser.get(style[1]).headers["content-type"].startswith("text/css"):
                static = style[2]
            else:
                yield f"{page.url.path} has no styles."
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
