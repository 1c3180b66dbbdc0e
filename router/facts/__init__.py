"""Adding, changing, finding and forgetting facts for one caller."""
