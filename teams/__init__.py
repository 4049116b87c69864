"""Governments: their offices, the players who hold them, and Domestic Support."""
