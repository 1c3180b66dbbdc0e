"""Capture: storing facts from people's messages automatically, one scope at a time."""
