"""The cold-war matrix game as plain Python."""
