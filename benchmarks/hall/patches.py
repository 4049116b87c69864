"""What a browser does with a patch, as in static/engine/live/patches.js. The tests' screens use it too."""

from engine.live.patches import Patch


def patched(old: str, patch: Patch) -> str:
    parts, copied_to = [], 0
    for step in patch:
        if isinstance(step, str):
            parts.append(step)
        else:
            skip, length = step
            copied_to += skip + length
            parts.append(old[copied_to - length : copied_to])
    return "".join(parts)
