"""Scores for runs of a simplifier, ours or anyone's."""
