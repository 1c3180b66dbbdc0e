"""The PostgreSQL back end: tables that all stores share, under forced row-level security."""
