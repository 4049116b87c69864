"""Says a panel's new text in terms of its old, knowing nothing of HTML, so that no template need take any care.

A patch is a list. A string in it is new text. A pair [SKIP, LENGTH] copies from the old text, starting that far from
where the last copy ended. Both count code points. static/engine/live/patches.js applies one.
"""

Patch = list[str | list[int]]

SHORTEST_COPY = 20
# Each search looks less far than the last, so a long text that has changed all over costs milliseconds.
FIRST_REACH, LEAST_REACH = 4_000_000, 2_000


def patch_between(old: str, new: str) -> Patch:
    patch: Patch = []
    said = place = copied_to = searches = 0
    while place + SHORTEST_COPY <= len(new):
        searches += 1
        source = _nearest(old, new[place : place + SHORTEST_COPY], copied_to, max(LEAST_REACH, FIRST_REACH // searches))
        if source < 0:
            # Long strides cross new text quickly. Whatever they overshoot is won back below.
            place += 4 + (place - said) // 8
            continue
        while place > said and source and old[source - 1] == new[place - 1]:
            place, source = place - 1, source - 1
        length = _length_in_common(old, source, new, place)
        if place > said:
            patch.append(new[said:place])
        patch.append([source - copied_to, length])
        said = place = place + length
        copied_to = source + length
    return [*patch, new[said:]] if said < len(new) else patch


def _nearest(text: str, sought: str, place: int, reach: int) -> int:
    ahead = text.find(sought, place, place + reach)
    return ahead if ahead >= 0 else text.rfind(sought, max(0, place - reach), place + len(sought))


def _length_in_common(old: str, source: int, new: str, place: int) -> int:
    """Whole slices are compared, growing and then shrinking, since Python is slow a character at a time."""
    length, stride, most = 0, 64, min(len(old) - source, len(new) - place)
    while length + stride <= most and old.startswith(new[place + length : place + length + stride], source + length):
        length, stride = length + stride, stride * 2
    while stride := stride // 2:
        if length + stride <= most and old.startswith(new[place + length : place + length + stride], source + length):
            length += stride
    return length
