"""The Hermes provider and its guards: the only code that imports Hermes."""
