"""Treaties, meetings and casus belli."""
