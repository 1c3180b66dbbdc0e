"""The operator's jobs on whole stores."""
