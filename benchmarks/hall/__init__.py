"""A hall under load: real servers on loopback, and real sockets on the real pages. See docs/performance.md."""
