"""The one seam through which text reaches a chat model."""
