"""Search indexes, stored and cached."""
