"""What a person may do with their own memory: see it, share it, erase it."""
