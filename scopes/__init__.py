"""Caller identity and access rights. This package has no SQL and handles no remembered text."""
