"""Moving all memory from one back end to another."""
