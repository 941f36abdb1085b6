from typing import Any


class ClewError(Exception):
    """A failure that the user can act on. Its message names the cause and the way out."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return self.message
