"""Bulkhead: long-term memory for a bot in many chats, and a Hermes MemoryProvider."""
