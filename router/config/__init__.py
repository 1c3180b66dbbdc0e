"""Reading, checking and editing the settings."""
