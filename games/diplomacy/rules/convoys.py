"""Chains of fleets at sea."""

from collections.abc import Set

from games.diplomacy.rules.board import Board


def linked(board: Board, start: str, fleets: Set[str]) -> set[str]:
    """The fleets that can be reached from a province, from one to the next."""
    shores = board.shores
    found = set(shores[start] & fleets)
    edge = list(found)
    while edge:
        onward = (shores[edge.pop()] & fleets) - found
        found |= onward
        edge += onward
    return found


def has_chain(board: Board, start: str, end: str, fleets: Set[str]) -> bool:
    shores = board.shores
    last = shores[end] & fleets
    if not last.isdisjoint(shores[start]):
        return True
    first = shores[start] & fleets
    for fleet in last:
        if not first.isdisjoint(shores[fleet]):
            return True
    return bool(first and last) and not last.isdisjoint(linked(board, start, fleets))


def is_link(board: Board, fleet: str, start: str, end: str, fleets: Set[str]) -> bool:
    """Whether some chain runs through this fleet without using any fleet twice."""
    shores = board.shores
    firsts, lasts = shores[start], shores[end]
    if fleet in firsts:
        return fleet in lasts or has_chain(board, fleet, end, fleets)
    if fleet in lasts:
        return has_chain(board, start, fleet, fleets)
    group = linked(board, fleet, fleets)
    if group.isdisjoint(firsts) or group.isdisjoint(lasts):
        return False
    # It is up a blind alley if one other fleet stands between it and both shores.
    ends = firsts | lasts
    return all(not ends.isdisjoint(linked(board, fleet, group - {other})) for other in group - {fleet})
