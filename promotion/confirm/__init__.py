"""Checks of whether a chat has confirmed a fact and may publish it."""
