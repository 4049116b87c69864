"""Control's edits to the master map, and the access that powers give each other."""

from mapboard.actions import access, areas, pieces

MAP_ACTIONS = (*areas.ACTIONS, *pieces.ACTIONS, *access.ACTIONS)
