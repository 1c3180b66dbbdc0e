"""The public classes and their results."""
