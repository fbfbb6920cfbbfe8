"""Runs an agent over a stream of rows, and never loses finished work."""
