"""Finding questions for a chat, and putting them to the model."""
