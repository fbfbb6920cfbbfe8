"""Prompt templates, shipped as data."""
