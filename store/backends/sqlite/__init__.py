"""The SQLite back end: one file for each scope."""
