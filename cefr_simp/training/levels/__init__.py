"""The parts of `train classifier`."""
