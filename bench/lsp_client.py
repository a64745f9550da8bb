"""As much of an editor as it takes to time a language server."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import Command


class Client:
    """Starts a server on a folder, and opens one file."""

    def __init__(self, command: Command, folder: Path, file: Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri = file.resolve().as_uri()
        self.version = 0
        self.ask("initialize", {"rootUri": folder.resolve().as_uri(), "capabilities": {}})
        self.send(method="initialized", params={})
        text = file.read_text(encoding="utf-8")
        self.lines = text.count("\n")
        item = {"uri": self.uri, "languageId": "tablegen", "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted: Callable[[Any], bool]) -> Any:
        output = self.process.stdout
        assert output
        while header := output.readline():
            while output.readline().strip():
                pass
            message = json.loads(output.read(int(header.split(b":")[1])))
            if is_wanted(message):
                return message
        sys.exit(f"the server has ended with status {self.process.wait()}")

    def ask(self, method: str, params: Any) -> Any:
        self.send(id=1, method=method, params=params)
        answer = self.receive(lambda message: "method" not in message)
        if "error" in answer:
            sys.exit(f"{method}: {answer['error']['message']}")
        return answer["result"]

    def ask_at(self, request: str, line: int, column: int) -> Any:
        place = {"line": line, "character": column}
        params = {"textDocument": {"uri": self.uri}, "position": place}
        return self.ask(f"textDocument/{request}", params)

    def replace(self, line: int, length: int, text: str) -> None:
        """Replaces the start of a line."""
        self.version += 1
        span = {"start": {"line": line, "character": 0}, "end": {"line": line, "character": length}}
        params = {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"range": span, "text": text}],
        }
        self.send(method="textDocument/didChange", params=params)

    def errors(self) -> list[str]:
        """Waits for the diagnostics of the last edit."""

        def is_current(message: Any) -> bool:
            params = message.get("params") or {}
            return (params.get("uri"), params.get("version")) == (self.uri, self.version)

        found = self.receive(is_current)["params"]["diagnostics"]
        return [one["message"] for one in found if one["severity"] == 1]

    def memory(self) -> float:
        """Resident MiB."""
        return int(subprocess.check_output(["ps", "-o", "rss=", str(self.process.pid)])) / 1024

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
