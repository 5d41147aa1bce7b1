"""Small servers that the clients' tests put beside sayso, each on a free port of this machine."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from server.running import Server


@contextmanager
def serving(handler: type[BaseHTTPRequestHandler]) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Handler(BaseHTTPRequestHandler):
    def body(self) -> bytes:
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def reply(self, status: int, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def chat_model(prompts: list[str]) -> type[Handler]:
    """OpenAI's Chat Completions, not streamed. It notes each prompt, and numbers its answers."""

    class Model(Handler):
        def do_POST(self) -> None:
            request = json.loads(self.body())
            prompts.append(json.dumps(request["messages"]))
            message = {"role": "assistant", "content": f"Answer {len(prompts)}."}
            completion: dict[str, Any] = {
                "id": f"chatcmpl-{len(prompts)}",
                "object": "chat.completion",
                "created": 1,
                "model": request["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
            }
            self.reply(200, "application/json", json.dumps(completion).encode())

    return Model


def key_adder(server: Server) -> type[Handler]:
    """A proxy for a client that cannot send a key. Host and Origin pass as they are."""

    class Proxy(Handler):
        def do_POST(self) -> None:
            reply = server.send(self.command, self.path, self.body(), headers=dict(self.headers))
            self.reply(reply.status, reply.headers.get("Content-Type", "text/plain"), reply.body)

        def do_GET(self) -> None:
            self.do_POST()

    return Proxy
