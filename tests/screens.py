"""A live screen with no browser and no socket: the server's own room and screen, and a page that applies patches."""

import json
import zlib

from benchmarks.hall.patches import patched
from engine.live.renderer import Drawing
from engine.live.screen import LeftBehind, Screen
from engine.refusals import NotFound
from engine.seats.selectors import Sitter
from engine.web.panels import render_panel


class Tab:
    def __init__(self, seat, addresses, left_behind=None):
        self.addresses, self.left_behind = addresses, left_behind or LeftBehind()
        self.sitter, self.texts, self.digests = Sitter(seat), {}, dict.fromkeys(addresses, "")
        self.connect()

    def connect(self):
        self.screen = Screen(self.sitter, inflates=True)
        self.screen.watch(self.digests, self.left_behind)

    def offer(self, panels):
        drawing = Drawing(panels, frozenset([self.sitter.own_pass]))
        self.screen.answer(drawing, self.screen.wants, self.screen.asked)

    def offer_afresh(self, viewer):
        panels = {}
        for want in self.screen.wants:
            try:
                panels[want] = render_panel(viewer, want[2])
            except NotFound:
                continue
        self.offer(panels)

    def take(self):
        """The bytes of whatever push is waiting."""
        return b"".join(frame for frame in self.screen.take_frames() if isinstance(frame, bytes))

    def show(self, push):
        """Returns the addresses that came as patches."""
        panels = json.loads(zlib.decompress(push, -zlib.MAX_WBITS))["panels"] if push else {}
        for address, (digest, change, *before) in panels.items():
            assert before in ([], [self.digests[address]])
            self.texts[address] = patched(self.texts[address], change) if before else change
            self.digests[address] = digest
        return [address for address, change in panels.items() if len(change) == 3]
