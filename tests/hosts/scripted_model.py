"""usage: scripted_model.py STEPS REQUESTS COMMAND...

Runs a command against a stand-in for Anthropic's Messages API on loopback. STEPS is a JSON list of
answers, each {"text": ...} or {"tool": ..., "input": ...}, which are given in order. The requests
that were answered are written to the file REQUESTS as a JSON list.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def stream_of(step: Json, model: str, serial: str) -> list[Json]:
    """The server-sent events that make up one answer."""
    if "tool" in step:
        block = {"type": "tool_use", "id": f"toolu_{serial}", "name": step["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
        stop = {"stop_reason": "tool_use"}
    else:
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": step["text"]}
        stop = {"stop_reason": "end_turn"}
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": model}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


class Model(ThreadingHTTPServer):
    def __init__(self, steps: list[Json]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.steps = iter(steps)
        self.requests: list[Json] = []

    def answer(self, request: Json) -> Json:
        # A request that offers no tools is the host's own business, such as a title.
        if not request.get("tools"):
            return {"text": "Untitled"}
        self.requests.append(request)
        return next(self.steps, {"text": "Done."})


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.partition("?")[0] != "/v1/messages":
            self.send_error(404)
            return
        request = json.loads(body)
        step = self.server.answer(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in stream_of(step, request["model"], os.urandom(8).hex()):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())


def main() -> int:
    steps, requests_file, *command = sys.argv[1:]
    model = Model(json.loads(steps))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    address = {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{model.server_port}"}
    status = subprocess.call(command, env=os.environ | address)
    Path(requests_file).write_text(json.dumps(model.requests))
    return status


if __name__ == "__main__":
    sys.exit(main())
