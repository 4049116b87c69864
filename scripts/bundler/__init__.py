"""`scripts/bundle`: every wheel for another computer, with a file to double-click."""
