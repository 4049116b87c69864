"""The organiser's side of a game before the day: scenarios, the cast list and the team packs."""
