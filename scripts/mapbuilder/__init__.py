"""Builds the 1876 world map, both its topology and its drawing, from the tables beside this file."""
