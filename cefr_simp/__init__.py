"""Rewrite text to a CEFR level, and check the level and meaning of the rewrite."""
