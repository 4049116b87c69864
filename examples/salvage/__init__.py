"""Salvage, a game of sealed bids. docs/adding-a-game.md walks through it."""
