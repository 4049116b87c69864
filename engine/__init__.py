"""What every game has. standard.py lists its features, and `core` has what a game type is made of."""
