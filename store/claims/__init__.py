"""Analysis of what a sentence claims, and whether another agrees with it. Pure functions, with no model."""
