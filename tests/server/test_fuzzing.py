"""Schemathesis on the server's own OpenAPI document: no 5xx, and replies as described.

For a longer run, set SAYSO_TEST_EXAMPLES and SAYSO_TEST_SEED.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from server.running import OWNER

EXAMPLES = os.environ.get("SAYSO_TEST_EXAMPLES", "15")
SEED = os.environ.get("SAYSO_TEST_SEED", "1")
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
# Each of these gets a run of its own, since it leaves the others nothing to work on.
SWEEPING = [
    "deleteNamespace",
    "legacyDeleteTag",
    "legacyDeleteDocuments",
    "legacyMergeTags",
    "legacyReset",
]


def stock(server):
    """Fills the store, and returns settings that aim most requests at what it holds."""
    spaces, ids = ["user_1", "user_2"], []
    for space in spaces:
        ids.append(server.add(space, "The boiler is old.", id="notes", metadata={"year": 2026}))
        chat = server.chat(space, "chat", "I live in Lisbon.", "Noted.", "I live in Porto.")
        ids += [chat["id"], *(memory["id"] for memory in chat["memories"])]
        ids.append(server.remember(space, "The user likes jazz.")["id"])
    return f"""
        [dictionaries]
        spaces.values = {json.dumps(spaces)}
        ids.values = {json.dumps([*ids, "notes", "chat"])}
        queries.values = ["boiler", "Where does the user live?", "jazz"]
        texts.values = ["I live in Faro.", "The user likes jazz.", "User: I am a nurse."]

        [parameters]
        "path.namespace" = {{dictionary = "spaces", probability = 0.8}}
        "body.containerTag" = {{dictionary = "spaces", probability = 0.8}}
        "path.id" = {{dictionary = "ids", probability = 0.8}}
        "body.id" = {{dictionary = "ids", probability = 0.5}}
        "body.content" = {{dictionary = "texts", probability = 0.5}}
        "body.q" = {{dictionary = "queries", probability = 0.5}}
        "body.query" = {{dictionary = "queries", probability = 0.5}}
    """


def fuzz(server, *flags):
    (server.sayso.project / "schemathesis.toml").write_text(stock(server))
    result = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
            f"--header=Authorization: Bearer {OWNER}",
            f"--checks={','.join(CHECKS)}",
            "--phases=examples,coverage,fuzzing",
            f"--max-examples={EXAMPLES}",
            f"--seed={SEED}",
            "--max-redirects=0",
            "--suppress-health-check=all",
            *flags,
        ],
        cwd=server.sayso.project,
        env={
            "HOME": str(server.sayso.home),
            "PYTHONPATH": str(Path(__file__).parent.parent),
            "SCHEMATHESIS_HOOKS": "server.fuzzing_hooks",
        },
        capture_output=True,
        text=True,
    )
    print(result.stdout, result.stderr)
    assert result.returncode == 0


def test_no_request_breaks_the_server_or_its_description(server):
    for operation in SWEEPING:
        fuzz(server, f"--include-operation-id={operation}")
    fuzz(server, *(f"--exclude-operation-id={operation}" for operation in SWEEPING))
