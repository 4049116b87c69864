"""The rules of Diplomacy, with wings and missiles. docs/rules/diplomacy.md states them for players."""
