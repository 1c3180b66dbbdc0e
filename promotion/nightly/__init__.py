"""The nightly run of promotion."""
