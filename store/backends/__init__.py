"""The back ends that store encrypted rows."""
