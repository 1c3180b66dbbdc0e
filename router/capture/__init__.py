"""Facts taken from what people say, one scope at a time."""
