"""Measurements of a real server. docs/performance.md holds their figures."""
