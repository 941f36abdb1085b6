import contextlib
import itertools
import json
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping
from typing import IO, Any, cast

from ._errors import ClewError

HANDSHAKE = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "clew-python", "version": "1"}}
METHOD_NOT_FOUND = -32601
EXIT_PATIENCE_SECONDS = 10


class Server:
    """A `clew serve --mcp` child, and the JSON-RPC on its pipes."""

    def __init__(self, command: list[str], environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Ctrl-C should cancel one call, not end the child. It ends anyway when this process does.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._ids = itertools.count()
        self._turn = threading.Lock()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_warnings: deque[str] = deque(maxlen=10)
        # On a thread, an interrupt can't cut a reply in two.
        threading.Thread(target=self._read_replies, daemon=True).start()
        self._warnings = threading.Thread(target=self._relay_warnings, daemon=True)
        self._warnings.start()
        try:
            self.request("initialize", HANDSHAKE)
            self._send({"method": "notifications/initialized"})
        except BaseException:
            self.stop()
            raise

    def request(self, method: str, params: Mapping[str, object]) -> Any:
        with self._turn:
            if self._input.closed:
                raise ClewError("INVALID_ARGUMENT", "A method was called after close().")
            request_id = next(self._ids)
            try:
                self._send({"id": request_id, "method": method, "params": params})
                reply = self._reply_to(request_id)
            except BaseException:
                self._send({"method": "notifications/cancelled", "params": {"requestId": request_id}})
                raise
        if "error" not in reply:
            return reply["result"]
        if reply["error"]["code"] == METHOD_NOT_FOUND:
            raise ClewError("NOT_FOUND", "This clew is older than the Python client. Update it.")
        raise ClewError("INTERNAL", reply["error"]["message"])

    def close(self) -> None:
        with self._turn:
            self.stop()

    def stop(self) -> None:
        with contextlib.suppress(OSError):  # The child may be gone already.
            self._input.close()
        try:
            self._process.wait(EXIT_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _send(self, message: Mapping[str, object]) -> None:
        # The first line break ends whatever an interrupted write left unfinished, which the server then skips.
        line = f"\n{json.dumps({'jsonrpc': '2.0', **message}, allow_nan=False)}\n"
        with contextlib.suppress(OSError):  # If the child is gone, waiting for its reply will say why.
            self._input.write(line.encode())
            self._input.flush()

    def _reply_to(self, request_id: int) -> Any:
        while line := self._lines.get():
            message = json.loads(line)
            if message.get("id") == request_id and "method" not in message:
                return message
        self._lines.put(b"")  # Later calls must find the end too.
        status = self._process.wait()
        self._warnings.join(EXIT_PATIENCE_SECONDS)
        raise ClewError("UNREACHABLE", f"clew ended with status {status}. {''.join(self._last_warnings)}".strip())

    def _read_replies(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            for line in output:
                if line.endswith(b"\n"):
                    self._lines.put(line)
        self._lines.put(b"")

    def _relay_warnings(self) -> None:
        with cast(IO[bytes], self._process.stderr) as warnings:
            for line in warnings:
                self._last_warnings.append(line.decode(errors="replace"))
                with contextlib.suppress(OSError, ValueError):  # The pipe must be drained even if stderr is closed.
                    print(self._last_warnings[-1], end="", file=sys.stderr)
