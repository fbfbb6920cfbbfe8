"""LangGraph graphs that connect analysis, generation, scoring and selection."""
