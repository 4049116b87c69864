"""Diplomacy: simultaneous orders, adjudicated together."""
