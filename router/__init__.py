"""The library API, and the interfaces that are built on it."""
