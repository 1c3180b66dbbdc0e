"""Setting Hermes up, and checking that setup."""
