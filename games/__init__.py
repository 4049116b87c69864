"""The game types. Each has its record in gametype.py."""
