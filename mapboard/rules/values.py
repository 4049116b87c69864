"""What an area is worth (rulebook section 7)."""


def area_value(base: int, maximum: int, matured_units: int) -> int:
    """Every matured unit ever placed counts, even if its owner has since been turned out."""
    return min(maximum, base + matured_units)


def adds_value(base: int, maximum: int, placed_units: int) -> bool:
    """Whether one more unit would raise the area's value, once those already placed have matured."""
    return base + placed_units < maximum
