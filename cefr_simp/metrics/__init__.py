"""Scores for runs of a simplifier, ours or anyone's. `evaluation.evaluate` is the entry point."""

# Here, so that --help can show them without loading anything.
DEFAULT_THRESHOLD = 0.92
DEFAULT_RESAMPLES = 1000
