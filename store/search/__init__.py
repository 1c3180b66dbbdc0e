"""The index, ranking and the relevance gate, all on decrypted values in the process."""
