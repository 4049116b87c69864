"""What the map is made of, in plain Python."""
