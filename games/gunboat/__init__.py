"""Send Another Gunboat: great powers, their colonies and their wars."""
