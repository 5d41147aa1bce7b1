"""Runs the npm packages in clients/ against a server."""

import subprocess
from pathlib import Path

from harness import PATIENCE_SECONDS
from hosts.agent import NODE
from server.running import OWNER, Server

CLIENTS = Path(__file__).resolve().parent / "clients"


def run_node(server: Server, script: str, *arguments: str) -> str:
    """Returns the output of a script that must succeed."""
    assert (CLIENTS / "node_modules").is_dir(), "the clients are not installed; run ./test"
    result = subprocess.run(
        [NODE, CLIENTS / script, *arguments],
        cwd=server.sayso.project,
        env={
            "HOME": str(server.sayso.home),
            "MASTRA_TELEMETRY_DISABLED": "1",
            "SAYSO_URL": server.url,
            "SAYSO_KEY": OWNER,
        },
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
