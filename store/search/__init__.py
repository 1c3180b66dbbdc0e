"""The search index, ranking and the relevance filter. All work on decrypted values in memory."""
