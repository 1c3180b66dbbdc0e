"""What an operator does to whole stores: look at, check, move, back up, restore and re-key them."""
