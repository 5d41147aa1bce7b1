"""Drives the real Claude Code, offline, against the scripted model."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import BIN, CACHE, MODELS, PATIENCE_SECONDS, Sayso

KIT = Path(__file__).resolve().parent
INSTALLED = CACHE / "claude-code"

OFFLINE = {
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    "SHELL": "/bin/bash",
    "TERM": "dumb",
}


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from strings_in(child)


@dataclass
class Request:
    """One request that reached the model."""

    body: dict[str, Any]

    @property
    def text(self) -> str:
        """All that the conversation holds."""
        return "\n".join(strings_in(self.body["messages"]))

    @property
    def tools(self) -> set[str]:
        """The tools that the model can call without searching for them first."""
        return {tool["name"] for tool in self.body["tools"] if not tool.get("defer_loading")}

    def context_from(self, event: str) -> str:
        """What the hooks of one event added."""
        label = f"{event} hook additional context: "
        parts = (text.partition(label)[2] for text in strings_in(self.body["messages"]))
        # The host may join the context of several events into one message.
        return "".join(part.partition(" hook additional context: ")[0] for part in parts)

    def last_tool_result(self) -> str:
        blocks = (
            block
            for message in self.body["messages"]
            for block in message["content"]
            if isinstance(block, dict) and block["type"] == "tool_result"
        )
        *_, last = blocks
        assert not last.get("is_error"), last
        return "\n".join(strings_in(last["content"]))


class ClaudeCode:
    """Claude Code on the same throw-away machine as `sayso`, started in its project."""

    def __init__(self, sayso: Sayso) -> None:
        assert (INSTALLED / "claude").is_file(), "Claude Code is missing; run ./test"
        self.sayso = sayso
        # Of sayso's own settings, only what `connect` wrote down can be relied on to arrive.
        self.env = OFFLINE | {name: sayso.env[name] for name in ("HOME", "PATH", "LANG")}
        self.env["SAYSO_BACKGROUND"] = "off"

    def ask(self, prompt: str, *steps: dict[str, Any], resume: bool = False) -> list[Request]:
        """Types one prompt, which the model answers with `steps`, and returns what it was sent."""
        flags = ["--permission-mode", "manual", "--allowedTools", "Agent,mcp__sayso"]
        return self.run("-p", prompt, *flags, *(["--continue"] if resume else []), steps=steps)

    def run(self, *arguments: str, steps: tuple[dict[str, Any], ...] = ()) -> list[Request]:
        home = self.sayso.home
        requests = home / "requests.json"
        visible = [folder for folder in (home, KIT, INSTALLED, BIN, MODELS) if folder.is_dir()]
        model = ["python3", str(KIT / "scripted_model.py"), json.dumps(steps), str(requests)]
        result = subprocess.run(
            [KIT / "isolate", *visible, "--", *model, INSTALLED / "claude", *arguments],
            cwd=self.sayso.project,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return [Request(body) for body in json.loads(requests.read_text())]
