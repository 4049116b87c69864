"""Rules that every game type shares, in plain Python."""
