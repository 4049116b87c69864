"""The real pip, on a shelf of tiny wheels. scripts/checks/package.py starts a bundle of the real ones."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import scripts
from scripts.bundler import __main__ as bundler
from scripts.bundler import wheels
from scripts.bundler.targets import PLATFORMS

REPORT = "import json, sys; print(json.dumps([sys.prefix, *sys.argv[1:]]))"


def wheel(folder, name, *needs, version="1", tag="py3-none-any", files=()):
    info = f"{name}-{version}.dist-info"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}", *(f"Requires-Dist: {x}" for x in needs)]
    with zipfile.ZipFile(path := folder / f"{name}-{version}-{tag}.whl", "w") as packed:
        packed.writestr(f"{info}/METADATA", "\n".join(metadata) + "\n")
        packed.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        packed.writestr(f"{info}/RECORD", "")
        for file, text in dict(files).items():
            packed.writestr(file, text)
    return path


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """All that pip can see."""
    (folder := tmp_path / "shelf").mkdir()
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": folder.as_uri()}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    return folder


@pytest.mark.long
def test_needs_are_judged_for_the_target_and_not_for_this_machine(shelf, tmp_path):
    own = wheel(tmp_path, "game", "store[fast]", "loop; sys_platform != 'win32'", "shim; python_version < '3.12'")
    wheel(shelf, "store", "zones; platform_system == 'Windows'", "core; extra == 'fast'", "tool; extra == 'test'")
    wheel(shelf, "store", version="2")
    for name in ("pip", "loop", "shim", "zones", "tool"):
        wheel(shelf, name)
    for tag in ("win_amd64", "macosx_12_0_arm64", "macosx_15_0_arm64"):
        wheel(shelf, "core", tag=f"cp313-cp313-{tag}")
    (pins := tmp_path / "constraints.txt").write_text("store==1\n")

    def gathered(platform):
        return wheels.gather(own, PLATFORMS[platform], "3.13", pins)

    assert [path.stem.removesuffix("-py3-none-any") for path in gathered("windows-intel")] == [
        *("pip-1", "game-1", "core-1-cp313-cp313-win_amd64", "store-1", "zones-1")
    ]
    for_mac = gathered("mac-arm")
    assert [path.name.partition("-")[0] for path in for_mac] == ["pip", "game", "core", "loop", "store"]
    assert wheels.oldest_system(for_mac) == "macOS 12"
    with pytest.raises(wheels.BundleError, match=r"for linux-arm and Python 3\.13: .* core"):
        gathered("linux-arm")


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="starts the Linux launcher")
def test_a_bundle_installs_on_the_computer_once_from_wherever_the_stick_is(shelf, tmp_path, monkeypatch):
    import pip

    with zipfile.ZipFile(wheel(shelf, "pip"), "a") as packed:
        for path in (source := Path(pip.__file__).parent).rglob("*"):
            if "__pycache__" not in path.parts:
                packed.write(path, path.relative_to(source.parent))
    files = {"umpire.py": REPORT, "game-1.dist-info/entry_points.txt": "[console_scripts]\numpire = umpire:main\n"}
    monkeypatch.setattr(wheels, "build", lambda _, folder: wheel(folder, "game", files=files))
    stick, here = tmp_path / "Stick é", PLATFORMS[scripts.this_platform()]
    bundler.make(stick, [here], [scripts.THIS_PYTHON])
    with pytest.raises(wheels.BundleError, match="is there already"):
        bundler.make(stick, [here], [scripts.THIS_PYTHON])
    shutil.rmtree(shelf)

    def start():
        settings = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}", "HOME": str(tmp_path / "home")}
        return subprocess.run([stick / here.launcher], env=settings, input="", capture_output=True, text=True)

    whole = (game := next(stick.glob("wheels/game-*"))).read_bytes()
    game.write_bytes(whole[:-1])
    assert start().stderr.startswith(f"This copy is damaged: {game} is missing or changed.")
    game.write_bytes(whole)

    first = start()
    installed = str(tmp_path / "home/.local/share/gunboat-umpire-program")
    assert json.loads(first.stdout) == [installed, "serve", "--demo"], first.stderr
    stick = stick.rename(tmp_path / "another drive")
    again = start()
    assert (again.stdout, again.stderr) == (first.stdout, "")

    next(stick.glob("wheels/*.txt")).rename(stick / "wheels/mac-arm-3.13.txt")
    unsuited = start()
    assert unsuited.returncode == 1
    assert unsuited.stderr.startswith("This computer has no Python that suits")
    assert f"The laptop needs Python {scripts.THIS_PYTHON}." in unsuited.stderr
