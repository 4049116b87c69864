"""The tables of the Send Another Gunboat rulebook, in plain Python: facts in, a result out, dice passed in."""
