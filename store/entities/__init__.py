"""The named things that facts are about."""
