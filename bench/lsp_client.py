"""A small language client, for the benchmark and the protocol tests."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any
# Only a server that hangs takes this long.
PATIENCE_SECONDS = 120


class Client:
    def __init__(self, command: list[str], root: Path) -> None:
        self.root = root
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.diagnostics: dict[str, Json] = {}  # the last that was published, by URI
        self._inbox: queue.Queue[Json] = queue.Queue()
        self._last_id = 0
        self._versions: dict[str, int] = {}
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self.process.stdout
        try:
            with self.process.stdout as output:
                while header := output.readline():
                    assert header.startswith(b"Content-Length: ") and output.readline() == b"\r\n", header
                    self._inbox.put(json.loads(output.read(int(header.split()[1]))))
        finally:
            self._inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *messages: Json) -> None:
        bodies = [m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode() for m in messages]
        self.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))

    def notify(self, method: str, params: Json = None) -> None:
        self.send({"method": method, "params": params})

    def wait_for(self, is_it: Callable[[Json], object]) -> Json:
        while message := self._inbox.get(timeout=PATIENCE_SECONDS):
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]
            if is_it(message):
                return message
        raise EOFError("the server has ended")

    def ask(self, method: str, params: Json = None) -> Json:
        """The whole reply."""
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        return self.wait_for(lambda message: "method" not in message and message["id"] == self._last_id)

    def initialize(self, capabilities: Json = None) -> Json:
        reply = self.ask("initialize", {"rootUri": self.root.as_uri(), "capabilities": capabilities or {}})
        self.notify("initialized", {})
        return reply["result"]["capabilities"]

    def uri(self, path: str) -> str:
        return (self.root / path).as_uri()

    def open(self, path: str, text: str | None = None) -> None:
        self._versions[path] = 1
        text = (self.root / path).read_bytes().decode() if text is None else text
        self.notify("textDocument/didOpen", {"textDocument": {"uri": self.uri(path), "version": 1, "text": text}})

    def edit(self, path: str, line: int, start: int, end: int, text: str) -> None:
        span = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        self.change(path, {"range": span, "text": text})

    def change(self, path: str, *changes: Json) -> None:
        self._versions[path] += 1
        document = {"uri": self.uri(path), "version": self._versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def close(self, path: str) -> None:
        del self._versions[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(path)}})

    def published(self, path: str, is_it: Callable[[list[Json]], object] = lambda _: True) -> list[Json]:
        """Waits until the diagnostics of the file's present version pass a test."""

        def has_come(_: Json = None) -> bool:
            last = self.diagnostics.get(self.uri(path))
            return bool(last and last.get("version") == self._versions.get(path) and is_it(last["diagnostics"]))

        if not has_come():
            self.wait_for(has_come)
        return list(self.diagnostics[self.uri(path)]["diagnostics"])

    def stop(self, politely: bool = True) -> int:
        assert self.process.stdin
        if politely:
            self.ask("shutdown")
        self.notify("exit")
        self.process.stdin.close()
        return self.process.wait(PATIENCE_SECONDS)
