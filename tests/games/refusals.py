"""A refusal leaves the journal as it was."""

import pytest

from engine.refusals import Refusal


def refused(player, why, action, /, **fields):
    head = player.table.state.game.head
    with pytest.raises(Refusal, match=why) as refusal:
        player.do(action, **fields)
    assert not refusal.value.rule, "A rule that Control may waive is known by its code: use `breaks`."
    assert player.table.state.game.head == head
