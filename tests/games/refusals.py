"""A refusal leaves the journal as it was."""

import pytest

from engine.refusals import Refusal


def refused(player, why, action, /, **fields):
    head = player.table.state.game.head
    with pytest.raises(Refusal, match=why):
        player.do(action, **fields)
    assert player.table.state.game.head == head
