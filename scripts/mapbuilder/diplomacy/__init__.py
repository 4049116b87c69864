"""Draws the Diplomacy maps, and checks each drawing against the borders that the rules use."""
