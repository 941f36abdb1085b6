import weakref
from collections.abc import Mapping
from typing import Any, Self

from ._errors import ClewError
from ._server import Server
from ._values import decode, encode


class Client:
    """What a project and a memory have in common. Calls run in turn, whichever threads make them."""

    def __init__(self, server: Server, root: str | None) -> None:
        self._server = server
        self._place = {} if root is None else {"root": root}
        weakref.finalize(self, server.stop)

    def close(self) -> None:
        """Waits for the running call, then ends the child."""
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, name: str, arguments: Mapping[str, object]) -> Any:
        reply = self._server.request("clew/call", {"name": name, "arguments": encode(arguments), **self._place})
        output = decode(reply["json"])
        if not reply["isError"]:
            return output
        details = output["error"]
        raise ClewError(details.pop("code"), details.pop("message"), details)
