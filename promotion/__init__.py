"""Evidence, plan, apply: the only code that writes the host's shared memory."""
