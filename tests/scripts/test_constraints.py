import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.environment import CHECKOUT

LINES = (CHECKOUT / "constraints.txt").read_text().splitlines()
PINS = [Requirement(line) for line in LINES if not line.startswith("#")]


def test_every_line_is_one_exact_version_and_no_address():
    assert [str(pin) for pin in PINS if pin.url or [rule.operator for rule in pin.specifier] != ["=="]] == []


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    pinned = {canonicalize_name(pin.name): rule.version for pin in PINS for rule in pin.specifier}
    for need in (Requirement(line) for group in groups for line in group):
        assert pinned.get(canonicalize_name(need.name)), f"{need.name} is not in constraints.txt"
        assert pinned[canonicalize_name(need.name)] in need.specifier
