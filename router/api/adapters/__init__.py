"""Readers of the messages of Telegram, Discord and Slack. None imports a platform's library."""
