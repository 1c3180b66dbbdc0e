"""The library as a remote party gets it: each call starts from a token."""
