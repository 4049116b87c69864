from collections import Counter

import pytest

from engine.gametype import game_types


@pytest.mark.parametrize("key", game_types())
def test_no_panel_page_or_action_is_hidden_by_another_of_its_name(key):
    game_type = game_types()[key]
    names = [
        *(("panel", panel.name, role) for panel in game_type.panels for role in panel.roles),
        *(("page", page.slug, role) for page in game_type.pages for role in page.roles),
        *(("action", action.name) for action in game_type.actions),
    ]
    assert [name for name, times in Counter(names).items() if times > 1] == []
