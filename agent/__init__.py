"""Agent profiles, shipped as data."""
