"""A game's own copy of its scenario's files."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Mapping

from engine.models import Game
from teams.models import ScenarioFile


def digest_of(drawing: Mapping[str, bytes]) -> str:
    """A map's address comes from its contents, so a browser may keep it for ever, and a copied game finds it."""
    return hashlib.blake2s(b"".join(drawing.values()), digest_size=16).hexdigest()


def keep(game: Game, files: Mapping[str, bytes], drawing: Mapping[str, bytes]) -> None:
    """`drawing` is what browsers fetch of an organiser's own map. A picture is in both, and is stored once."""
    addresses = {data: f"{digest_of(drawing)}/{name}" for name, data in drawing.items()}
    rows = [(name, addresses.pop(data, ""), data) for name, data in files.items()]
    rows += [("", address, data) for data, address in addresses.items()]
    ScenarioFile.objects.bulk_create(
        ScenarioFile(game=game, name=name, address=address, content=b64encode(data).decode())
        for name, address, data in rows
    )


def files_of(game: Game) -> dict[str, bytes]:
    return {row.name: b64decode(row.content) for row in ScenarioFile.objects.filter(game=game).exclude(name="")}


def served_at(address: str) -> bytes | None:
    found = ScenarioFile.objects.filter(address=address).exclude(address="").first()
    return b64decode(found.content) if found else None
