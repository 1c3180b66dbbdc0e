"""Choosing facts for a prompt."""
