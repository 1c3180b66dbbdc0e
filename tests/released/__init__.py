"""The public surface of each release, and the tests that it still holds."""
