"""The console's pages. Each has one address, and its forms post to that address."""
