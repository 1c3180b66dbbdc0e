"""Pure functions that detect whether a text is about a person, and whether a message asks for confidentiality."""
