"""Who is asking and what they may touch. No SQL and no remembered text."""
