"""Making training data, and training the level classifier, the meaning gate and students."""
