"""Scores for runs of a simplifier, ours or anyone's. `evaluation.evaluate` is the entry point."""
