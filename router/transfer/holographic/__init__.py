"""Importing the holographic provider's database."""
