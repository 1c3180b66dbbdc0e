"""What a sentence claims, and whether another one agrees. Pure functions, no model."""
