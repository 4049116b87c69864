"""Relations: how countries stand towards each other, round by round."""
