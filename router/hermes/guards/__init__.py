"""Guards that keep Hermes's own tools within one chat."""
