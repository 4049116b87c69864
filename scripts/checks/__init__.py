"""The parts of .ci/run that are too long for a line of shell."""
