"""Where sealed rows are kept."""
