"""A run's report: one HTML file that needs no server."""

import base64
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from engine.core.simulation_report import Played
from engine.web.assets import asset
from umpire.simulation.runs import SimulationRun

IMPORT = re.compile(r'@import url\("([^"]+)"\);')
STYLES = ("fonts/fonts.css", "engine/base.css", "engine/parts.css")


def render_report(run: SimulationRun, games: Sequence[Played]) -> str:
    game_type, simulation_report = run.type_of_its_games, run.type_of_its_games.simulation_report
    titles = {action.name: action.title for action in game_type.actions}
    used = sum((Counter(played.actions) for played in games), Counter[str]())
    context = {
        "game_type": game_type,
        "scenario": _scenario_name(run),
        "games": games,
        "are_kept": any(played.game for played in games),
        "errors": sum(played.errors for played in games),
        "verdicts": Counter(played.verdict for played in games if played.verdict).most_common(),
        "actions": [(titles.get(name, name), times / len(games)) for name, times in used.most_common()],
        "styles": mark_safe(_styles(*STYLES, game_type.stylesheet)),
    }
    template = simulation_report.template if simulation_report else "simulation/report.html"
    return render_to_string(template, context | (simulation_report.report(games) if simulation_report else {}))


def save_report(run: SimulationRun, games: Sequence[Played], path: Path | None = None) -> Path:
    if path is None:
        path = settings.DATA_DIR / "reports" / f"{run.game_type.key}-{timezone.localtime():%Y%m%d-%H%M%S}.html"
        path.parent.mkdir(exist_ok=True)
    path.write_text(render_report(run, games), encoding="utf-8")
    return path


def _scenario_name(run: SimulationRun) -> str:
    """An organiser's versions of a scenario often share its title, and are told apart by their files' names."""
    is_bundled = run.scenario in run.game_type.scenarios
    return run.game_type.read_scenario(run.scenario).title if is_bundled else Path(run.scenario).name


def _styles(*names: str) -> str:
    styles = "\n".join(map(_with_imports, names))
    for font in asset("static/fonts").glob("*.woff2"):
        styles = styles.replace(font.name, f"data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()}")
    return styles


def _with_imports(name: str) -> str:
    def imported(found: re.Match[str]) -> str:
        return _with_imports(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1])))

    return IMPORT.sub(imported, asset(f"static/{name}").read_text(encoding="utf-8"))
