"""The training of the meaning gate."""
