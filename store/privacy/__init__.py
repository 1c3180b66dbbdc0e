"""Whether a text is about a person, and whether a message asks for confidence. Pure functions."""
