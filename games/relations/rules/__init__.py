"""The relations matrix as plain Python."""
