"""Loading and running Hugging Face models."""
