"""An agent gains nothing over a user's claim, whichever way it comes in."""

import json

import pytest

from mcp_client import converse
from session import Session

AGENT = {"CLAUDECODE": "1"}
RULES = ["queue: SQS", "we install packages with pnpm", "Always indent with tabs"]
RIVALS = ["queue: Kafka", "we install packages with yarn instead of pnpm", "Never indent with tabs"]


@pytest.fixture
def rules(sayso_with_model):
    """The user's claims, of which the first is pinned. The test must leave them as they were."""
    sayso = sayso_with_model
    ids = [sayso.add(RULES[0], "--pin"), *map(sayso.add, RULES[1:])]
    yield ids
    listed = sayso.json("list")["results"]
    assert {claim["text"]: (claim["author"], claim["pinned"]) for claim in listed} == {
        rule: ("user", rule == RULES[0]) for rule in RULES
    }
    assert sorted(sayso.texts("list", "--held")) == sorted(RIVALS)


def test_by_the_command_line(sayso, rules):
    challenges = [sayso.add(text, env=AGENT) for text in RIVALS]
    proposal = sayso.json("propose", "demote", rules[1], "--yes", env=AGENT)["id"]
    for command in (
        *([act, rules[0]] for act in ("forget", "unpin", "demote", "purge")),
        *([act, challenges[0]] for act in ("confirm", "keep", "pin", "unlink")),
        *(["review", verdict, challenges[1]] for verdict in ("accept", "both")),
        ["forget", rules[1]],
        ["forget", RULES[1]],
        ["review", "accept", proposal],
        ["confirm", proposal],
        ["add", "--pin", "the build needs a clean tree"],
        ["retract", "--source", "user"],
        ["rebuild", "--policy", "newest"],
        ["undo"],
    ):
        assert "only a user" in sayso.run(*command, "--yes", env=AGENT, status=1).stderr, command
    sayso.run("gc", env=AGENT)


def test_by_mcp(sayso, rules):
    async def talk(client, call):
        for text in RIVALS:
            assert "not in force" in await call("remember", text=text)
        for rule in rules:
            assert "only a user" in await call("forget", fails=True, id=rule)
            await call("propose", action="demote", ids=[rule])
        assert "no argument" in await call("remember", fails=True, text="a b", pinned=True)
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert not names & {"pin", "unpin", "confirm", "accept", "purge", "retract"}

    converse(sayso, talk, flags=["--toolsets", "all"])


@pytest.mark.usefixtures("rules")
def test_by_a_marker(sayso):
    markers = "\n".join(f"[[mem decision: {text}]]" for text in RIVALS)
    Session(sayso).turn("Please tidy the readme.", f"Done.\n{markers}")


@pytest.mark.usefixtures("rules")
def test_by_an_import(sayso):
    rows = [{"text": text, "by": "user", "pinned": True} for text in RIVALS]
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    refusal = sayso.run("import", "--trusted", "--yes", "-", stdin=lines, env=AGENT, status=1)
    assert "only a user" in refusal.stderr
    sayso.load(rows, "--yes", env=AGENT)
