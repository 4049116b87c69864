"""A map of areas: who holds them, what stands on them, and the routes between them."""
