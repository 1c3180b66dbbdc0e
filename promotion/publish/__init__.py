"""Writing entries to the shared files, and retracting them."""
