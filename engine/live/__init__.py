"""Keeps every open screen current.

A socket is first sent each of its page's panels whole, and after that patches (patches.py, messages.py). A browser that
holds another text than a patch names asks for the whole. Nothing is queued for a slow screen but the newest of each
panel, and a poll or a socket that comes back gets patches too (screen.py). A patch is made from two texts that its
audience may read, and from nothing else. Only silence is a failure: each piece of a push starts the browser's patience
afresh.

One Python process runs one thread at a time, so a rush is a matter of doing little, in the right order:
- engine/store/state_pool.py: The screens, the pages and the writers each keep a `State` between requests, and bring it
  up to date from the journal. One whose transaction does not commit is thrown away.
- engine/models/loading.py, saving.py: Rows are read and saved with prepared SQL, since building a queryset costs more
  than running it.
- engine/models/batching.py: Writes that the database cannot refuse wait until their table is read, and sent
  together. A savepoint is set only if something is sent inside it.
- umpire/threads.py: A request crosses to a thread whole, and its answer comes back whole. A game's writers queue
  without holding a thread, so one game's lock does not block another's.
- engine/store/write_priority.py: Drawing waits for short writes. So does a page, at each selector and each include,
  until it is late and they wait for it. A backup waits up to 5 seconds for a lull, and then works between writes.
- umpire/garbage.py: A full garbage collection waits for a lull too, for as long as memory allows.
- engine/live/rota.py: The private panels of a team that has just acted are drawn at once. The rest are drawn in a
  sweep, which gives way to the next order. Sweeps begin 100 to 250 ms apart, with what most screens share, or a
  second apart while teams only seal orders.
- engine/store/handover.py: An order is judged once. The writer leaves its forecast's results for the other states,
  and the screens leave their panels for the pages.
- engine/live/line.py: A push is framed once, and written straight to each socket that is clear. The drawing pauses
  meanwhile. Heartbeats go out a few at a time.
- {% fragment %}: A line of a long list is drawn once for each version of its row.

The sockets are ASGI beside Django, and hold no thread or connection. Redis carries only notices of change: each web
process also watches the journal's head.
"""
