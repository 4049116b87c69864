"""Control's edits to the master map."""

from mapboard.actions import areas, pieces

MAP_ACTIONS = (*areas.ACTIONS, *pieces.ACTIONS)
