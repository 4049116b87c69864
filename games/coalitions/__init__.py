"""Coalitions: who joins and leaves the wars against Napoleon."""
