"""Runs `sayso serve` on a free port of this machine, and talks to it."""

import http.client
import json
import signal
import subprocess
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from harness import PATIENCE_SECONDS, Sayso

OWNER = "sm_owner_of_the_test_server"

T = TypeVar("T")


def eventually(probe: Callable[[], T]) -> T:
    """The first result that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never came to that"
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Server:
    """One user's server. It can be stopped, killed and started again on the same store."""

    def __init__(self, sayso: Sayso) -> None:
        self.sayso = sayso
        self.log_file = sayso.home / "serve.log"
        self.process: subprocess.Popen[str] | None = None
        self.url = ""
        self.greeting: dict[str, Any] = {}

    def configure(self, toml: str) -> None:
        self.sayso.store.mkdir(mode=0o700, exist_ok=True)
        (self.sayso.store / "config.toml").write_text(toml)

    def start(self, *flags: str) -> "Server":
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [self.sayso.program, "serve", "--json", "--port=0", *flags],
                cwd=self.sayso.project,
                env=self.sayso.env | {"SAYSO_TOKEN": OWNER},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        greeting = self.process.stdout.readline()
        assert '"url"' in greeting, self.log_file.read_text()
        self.greeting = json.loads(greeting)
        self.url = self.greeting["url"]
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns its exit code."""
        assert self.process
        process, self.process = self.process, None
        process.send_signal(how)
        process.communicate(timeout=PATIENCE_SECONDS)
        return process.returncode

    def log(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_SECONDS)

    def send(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        key: str | None = OWNER,
        headers: dict[str, str] | None = None,
    ) -> Reply:
        """A dictionary or list goes as JSON, and anything else as it is."""
        sent = {"Authorization": f"Bearer {key}"} if key else {}
        if isinstance(body, dict | list):
            body, sent["Content-Type"] = json.dumps(body), "application/json"
        connection = self.connect()
        try:
            connection.request(method, path, body, sent | (headers or {}))
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def call(
        self, method: str, path: str, body: Any = None, *, status: int = 200, **options: Any
    ) -> Any:
        """The JSON of a reply that must have this status."""
        reply = self.send(method, path, body, **options)
        assert reply.status == status, reply.body
        return reply.json() if reply.body else None

    def get(self, path: str, **options: Any) -> Any:
        return self.call("GET", path, **options)

    def post(self, path: str, body: Any = None, **options: Any) -> Any:
        return self.call("POST", path, body, **options)

    def upload(
        self,
        path: str,
        name: str,
        content: bytes,
        fields: dict[str, str] | None = None,
        method: str = "POST",
        **options: Any,
    ) -> Any:
        boundary = uuid.uuid4().hex
        parts = [(f'name="{field}"', value.encode()) for field, value in (fields or {}).items()]
        parts.append((f'name="file"; filename="{name}"', content))
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {labels}\r\n\r\n".encode()
            + value
            + b"\r\n"
            for labels, value in parts
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        body += f"--{boundary}--\r\n".encode()
        return self.call(method, path, body, headers=headers, **options)

    def settled(self, document: str) -> Any:
        """The document in its legacy shape, once all work on it is over."""

        def probe() -> Any:
            found = self.get(f"/v3/documents/{document}")
            is_over = found["status"] in ("done", "failed") and found["dreamingStatus"] == "done"
            return found if is_over else None

        return eventually(probe)

    def add(self, namespace: str, content: str, **fields: Any) -> str:
        """Adds a document, waits for its facts, and returns its id."""
        receipt = self.post(f"/ns/{namespace}/document", {"content": content, **fields})
        document: str = self.settled(receipt["id"])["id"]
        return document

    def chat(self, namespace: str, conversation: str, *turns: str) -> Any:
        """Sends turns that start with the user's, and returns the settled document."""
        roles = ("user", "assistant")
        messages = [{"role": roles[n % 2], "content": text} for n, text in enumerate(turns)]
        body = {"conversationId": conversation, "containerTags": [namespace], "messages": messages}
        return self.settled(self.post("/v4/conversations", body)["id"])

    def remember(self, namespace: str, content: str, **fields: Any) -> Any:
        """Saves one memory as it is, and returns it."""
        body = {"containerTag": namespace, "memories": [{"content": content, **fields}]}
        return self.post("/v4/memories", body, status=201)["memories"][0]

    def memories(self, namespace: str, **body: Any) -> list[str]:
        """The texts of its memories, in order of the alphabet."""
        page = self.post(f"/ns/{namespace}/list/memories?limit=100", body)
        return sorted(memory["memory"] for memory in page["memories"])

    def search(self, namespace: str, query: str, **fields: Any) -> list[str]:
        results = self.post(f"/ns/{namespace}/search", {"query": query, **fields})["results"]
        return [result.get("memory") or result["chunk"] for result in results]

    def make_key(self, *flags: str) -> str:
        key: str = self.sayso.json("key create", "--yes", *flags)["key"]
        return key
