"""The calls of `Admin` by subject, each with the plans and results that it returns."""
