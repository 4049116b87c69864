"""Game types to learn from. None is in the wheel, or switched on: see docs/adding-a-game.md."""
