"""Reading Hermes's data: transcripts, identity and a person's own words."""
