"""Pure functions on text: normalising, words, names, dates, numbers and the screen."""
