"""Runs `sayso serve` in a throw-away home, for the benchmarks that go through HTTP."""

import http.client
import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

KEY = "sm_owner_of_the_benchmark_server"
HEADERS = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Client:
    """One connection, which is kept alive."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=300)

    def send(self, method: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        self.connection.request(method, path, body, HEADERS)
        response = self.connection.getresponse()
        return response.status, response.read()

    def call(self, method: str, path: str, body: Any = None) -> Any:
        status, reply = self.send(method, path, None if body is None else json.dumps(body).encode())
        if status >= 300:
            raise RuntimeError(f"{method} {path} answered {status}: {reply[:300]!r}")
        return json.loads(reply) if reply else None

    def post(self, path: str, body: Any) -> Any:
        return self.call("POST", path, body)

    def settle(self, document: str) -> None:
        """Waits until its chunks can be found and its facts are taken."""
        while True:
            found = self.call("GET", f"/v3/documents/{document}")
            if found["status"] == "failed":
                raise RuntimeError(f"document {document} failed")
            if found["status"] == found["dreamingStatus"] == "done":
                return
            time.sleep(0.01)


@dataclass(frozen=True)
class Running:
    address: str
    pid: int

    def client(self) -> Client:
        return Client(self.address)


@dataclass(frozen=True)
class Home:
    program: Path
    models: Path
    folder: Path
    model: str = DEFAULT_MODEL
    store_url: str = ""

    @property
    def encoder_tool(self) -> Path:
        return self.program.with_name("sayso-embed")

    def prepared_file(self, model: str) -> Path:
        return self.models / f"{model.replace('/', '--')}.encoder"

    def environment(self) -> dict[str, str]:
        return {
            "HOME": str(self.folder),
            "PATH": "/usr/bin:/bin",
            "SAYSO_HOME": str(self.folder),
            "SAYSO_MODELS": str(self.models),
            "SAYSO_MODEL": self.model,
            "SAYSO_STORE": self.store_url,
            "SAYSO_BACKGROUND": "off",
            "SAYSO_TOKEN": KEY,
        }

    def run(self, *arguments: str, **variables: str) -> str:
        environment = self.environment() | variables
        command = [str(self.program), *arguments]
        return subprocess.check_output(command, env=environment, cwd=self.folder, text=True)

    @contextmanager
    def serve(self, *flags: str) -> Iterator[Running]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            (self.folder / "serve.log").open("w") as log,
            subprocess.Popen(
                [self.program, "serve", "--json", "--port=0", *flags],
                env=self.environment(), cwd=self.folder, stdout=subprocess.PIPE, stderr=log,
            ) as process,
        ):  # fmt: skip
            try:
                assert process.stdout
                url = json.loads(process.stdout.readline())["url"]
                yield Running(urlsplit(url).netloc, process.pid)
            finally:
                process.terminate()
