"""A workbook game played through the gateway."""

from functools import cache

from engine.tables.opening import open_upload
from games.workbook.gametype import WORKBOOK
from games.workbook.scenario.format import SCENARIO_FORMAT
from games.workbook.setup.services import opening_of
from tests.games.workbook.workbooks import files
from tests.table import Table, shipped_opening


class Hall(Table):
    """`hall["red-spy"]` is any seat."""

    def __getitem__(self, seat):
        return self.players[seat]

    def track(self, key, of=""):
        tracks = self.control.sees["tracks"]
        return (tracks["teams"] | tracks["roles"] | tracks["places"])[of][key] if of else tracks["world"][key]

    def hand(self, holder):
        return [item["key"] for item in self.control.sees["items"] if item["holder"] == holder]

    def next_phase(self, dice=None):
        self.control.do("clock.next", dice=dice)


def shipped(name="workbook-flood", *, seed=1):
    return Hall.of(WORKBOOK, shipped_opening("workbook", name), seed=seed)


def written(*, seed=1, enclosed=None, **sheets):
    """`workbooks.USUAL` with these sheets in place of its own, and the clock started."""
    hall = Hall.of(WORKBOOK, _opening(tuple((files(**sheets) | (enclosed or {})).items())), seed=seed)
    hall.control.do("clock.start")
    return hall


@cache
def _opening(files):
    return opening_of(SCENARIO_FORMAT.read(open_upload(dict(files))))
