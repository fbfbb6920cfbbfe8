"""From a corpus to checked training pairs."""
