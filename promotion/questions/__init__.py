"""Detection of questions for a chat, and their delivery to the model."""
