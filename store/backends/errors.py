"""Store errors. `what` names the store in words that a chat may see, so it is never a path or a store's name."""

from ...scopes.errors import StoreError


class Missing(StoreError):
    """Raised on opening a store that does not exist."""

    def __init__(self, what: str) -> None:
        super().__init__("io", f"{what} does not exist.")


def refusal(what: str, code: str, cause: str) -> StoreError:
    """Return the error that says why a store cannot be used."""
    return StoreError(code, f"{what} {cause}.")


def damaged(what: str) -> StoreError:
    """Return the error for a store whose content is not what was written."""
    return refusal(what, "damaged", "is damaged, and was left as it is. The operator can run `bulkhead doctor`")
