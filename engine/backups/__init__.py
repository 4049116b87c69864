"""Automatic archives, kept in the data folder and perhaps in a second one."""
