"""The entry points that langgraph.json names."""

from cefr_simp.graphs.studio import studio_graph

adaptive = studio_graph("adaptive")
ensemble = studio_graph("ensemble")
refine = studio_graph("refine")
