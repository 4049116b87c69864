"""Many games played by caretakers, each in a process and a database of its own."""
