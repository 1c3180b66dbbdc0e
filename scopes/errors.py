"""Bulkhead's errors. Each has a stable code and names a remedy, and none holds remembered text."""


class BulkheadError(Exception):
    """Base of every error that Bulkhead raises on purpose."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = details


class SettingsError(BulkheadError):
    """The settings are invalid, so memory is disabled."""

    def __init__(self, problem: str) -> None:
        super().__init__("bad_settings", f"Memory is disabled: invalid settings: {problem}")


class AccessError(BulkheadError):
    """This caller has no memory, or lacks the right to do this."""


class InputError(BulkheadError):
    """An argument or a file was refused. Nothing changed."""


class StoreError(BulkheadError):
    """A file or key cannot be used. It was left as it is."""


def describe_os_error(error: OSError) -> str:
    """Return the cause and the path of a file error. It is for the operator: never show it in a chat."""
    return f"{error.strerror}: {error.filename or 'a file'}"


def describe(error: BaseException) -> str:
    """Return a description of an exception that is safe to log or show.

    Other libraries' messages can quote remembered text.
    """
    return str(error) if isinstance(error, BulkheadError) else f"Internal fault ({type(error).__name__})."
