"""The conditions of an SQL query, with their arguments."""


class Where:
    """A piece of SQL that ends in a condition, and takes further ones."""

    def __init__(self, sql: str, *arguments: object) -> None:
        self.sql = sql
        self.arguments = list(arguments)

    def add(self, condition: str, *arguments: object) -> None:
        """Require one more condition."""
        self.sql += f" AND {condition}"
        self.arguments += arguments
