"""The rulebook, part by part. Each module lists what its part adds to the game."""
