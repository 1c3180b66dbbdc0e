"""The model's tools."""
