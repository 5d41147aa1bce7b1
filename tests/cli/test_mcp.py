"""The MCP server, with the official SDK as its client and on the bare wire."""

import json
import re

import pytest

from mcp_client import converse


@pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_the_four_tools(sayso, mode, version):
    async def talk(client, call):
        assert client.protocol_version == version
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["search", "get", "remember", "forget"]

        await call("remember", text="queue: RabbitMQ")
        saved = await call("remember", text="queue: SQS", kind="decision", body="no server")
        memory = re.search(r"#(\w+)", saved)[1]
        found = await call("search", query="queue")
        assert re.fullmatch(rf"- \[agent claude, [\d-]+, #{memory}\] queue: SQS\n", found)
        detail = await call("get", id=memory)
        assert all(part in detail for part in ("decision", "> no server", "queue: RabbitMQ"))
        await call("forget", id=memory)
        assert "No memory" in await call("search", query="queue")

    converse(sayso, talk, mode)


def test_it_reaches_only_the_project_and_global_and_never_outranks_the_user(sayso):
    foreign = sayso.json("add", "--project=blog", "indent with care")["id"]
    sayso.add("indent with tabs", "--global")
    own = sayso.add("queue: SQS")

    async def talk(_, call):
        found = await call("search", query="indent")
        assert "tabs" in found
        assert "care" not in found
        for tool in ("get", "forget"):
            assert "no memory has" in await call(tool, fails=True, id=foreign)
        assert "only a user" in await call("forget", fails=True, id=own)
        assert "queue: SQS" in await call("remember", text="queue: Kafka")
        assert "no argument" in await call("remember", fails=True, text="x", pinned=True)
        assert "wrong type" in await call("search", fails=True, query=["x"])

    converse(sayso, talk)
    assert sayso.texts("list") == ["queue: SQS", "indent with tabs"]


def test_bad_messages_are_answered_and_the_next_is_served(sayso):
    future = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}}
    deep = '{"id": 4, "method": "tools/call", "params": {"name": "get", "arguments": {"id": '
    lines = [
        "garbage",
        " x" * 2_000_000,
        "[]",
        json.dumps({"method": "notifications/cancelled"}),
        json.dumps({"id": 1, "method": "resources/subscribe"}),
        json.dumps({"id": 2, "method": "tools/call", "params": {"name": "nope"}}),
        json.dumps({"id": 3, "method": "tools/list", "params": future}),
        deep + "[" * 100_000 + "]" * 100_000 + "}}}",
        json.dumps({"id": "last", "method": "server/discover"}),
    ]
    replies = map(json.loads, sayso.run("mcp", stdin="\r\n".join(lines)).stdout.splitlines())
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        (None, -32700),
        (None, -32700),
        (None, -32600),
        (1, -32601),
        (2, -32602),
        (3, -32022),
        (4, None),
        ("last", None),
    ]
    assert not sayso.store.exists()


def test_forget_answers_a_text_with_its_matches_and_changes_nothing(sayso):
    claim = sayso.add("the importer reads gzip", env={"CLAUDECODE": "1"})

    async def talk(_, call):
        assert claim[:8] in await call("forget", id="importer gzip")

    converse(sayso, talk)
    assert sayso.texts("list") == ["the importer reads gzip"]
