"""The Napoleonic coalitions as plain Python."""
