"""`/bulkhead`: a slash command that answers from the stores, without a model."""
