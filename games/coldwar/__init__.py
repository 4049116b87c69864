"""A cold war, played by arguments, tracks and battles."""
