"""MCP over HTTP by key, with the conformance suite and the official SDK."""

import asyncio
import re

import pytest
from mcp import MCPError

from server.loopback import key_adder, serving
from server.mcp_over_http import bearer, connected, text_of
from server.node import run_node
from server.running import OWNER

# The others need the suite's own example tools, or capabilities that are not declared.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
]
VERSIONS = {"legacy": "2025-11-25", "auto": "2026-07-28"}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_it_conforms(server, scenario):
    with serving(key_adder(server)) as url:
        flags = ["--url", f"{url}/mcp", "--scenario", scenario]
        report = run_node(server, "node_modules/.bin/conformance", "server", *flags)
    assert ", 0 failed" in report


@pytest.fixture(params=VERSIONS)
def converse(request, server):
    """Gives `talk` a client, and a function that calls a tool and returns its text."""

    async def connect(talk, key):
        async with connected(server, bearer(key), request.param) as client:
            assert client.protocol_version == VERSIONS[request.param]

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == fails, result
                return text_of(result)

            await talk(client, call)

    return lambda talk, key=OWNER: asyncio.run(connect(talk, key))


def test_every_tool_works(server, converse):
    async def talk(client, call):
        assert len((await client.list_tools()).tools) == 8
        saved = await call("add_memory", content="I am allergic to peanuts.", containerTag="a")
        document = server.settled(saved.split()[-1])["id"]
        (fact,) = server.memories("a")

        assert fact in await call("profile", containerTag="a")
        assert fact not in await call("profile")
        found = await call("search_memory", query="peanuts", containerTag="a", includeProfile=False)
        assert fact in found
        assert fact in await call("listMemories", containerTag="a")
        assert document in await call("listDocuments", containerTag="a")
        assert "I am allergic to peanuts." in await call("getDocument", documentId=document)
        assert "a (documents: 1, memories: 1)" in await call("listProjects")
        assert "Role: owner" in await call("whoAmI")

        assert fact in await call("add_memory", content=fact, action="forget", containerTag="a")
        assert server.memories("a") == []

    converse(talk)


def test_the_resources_and_the_prompt_show_the_profile(server, converse):
    server.remember("user:1", "The user likes jazz.", isStatic=True)

    async def talk(client, call):
        async def read(uri):
            return (await client.read_resource(uri)).contents[0].text

        profile, projects = (await client.list_resources()).resources
        (template,) = (await client.list_resource_templates()).resource_templates
        assert "jazz" in await read(profile.uri)
        assert "user:1" in await read(projects.uri)
        assert "jazz" in await read(template.uri_template.format(containerTag="user%3A1"))

        (prompt,) = (await client.list_prompts()).prompts
        for arguments in (None, {"containerTag": "user:1"}):
            filled = await client.get_prompt(prompt.name, arguments)
            assert "jazz" in filled.messages[0].content.text

    converse(talk, server.make_key("-n", "user:1"))


def test_mistakes_are_explained(converse):
    async def talk(client, call):
        assert "query" in await call("search_memory", fails=True)
        assert "no such document" in await call("getDocument", fails=True, documentId="absent")
        with pytest.raises(MCPError, match="Unknown tool"):
            await client.call_tool("absent")
        with pytest.raises(MCPError, match="no such resource"):
            await client.read_resource("sayso://absent")
        with pytest.raises(MCPError, match="no such prompt"):
            await client.get_prompt("absent")
        with pytest.raises(MCPError, match="containerTag") as caught:
            await client.get_prompt("context", {"containerTag": "x" * 200})
        assert caught.value.code == -32602

    converse(talk)


def test_a_viewer_only_reads(server, converse):
    server.remember("a", "The user likes jazz.")

    async def talk(client, call):
        assert "add_memory" not in [tool.name for tool in (await client.list_tools()).tools]
        await call("add_memory", fails=True, content="I hate jazz.", containerTag="a")
        assert "likes jazz" in await call("listMemories", containerTag="a")

    converse(talk, server.make_key("--role=viewer"))
    assert server.post("/ns/a/list/documents")["pagination"]["totalItems"] == 1


def test_a_scoped_key_stays_in_its_namespace(server, converse):
    theirs = server.add("theirs", "I live in Lisbon.")

    async def talk(client, call):
        server.settled((await call("add_memory", content="I live in Porto.")).split()[-1])
        assert re.findall(r"- (\w+)", await call("listProjects")) == ["mine"]
        await call("getDocument", fails=True, documentId=theirs)
        await call("add_memory", fails=True, content="I love jazz.", containerTag="theirs")
        for tool in ("profile", "search_memory", "listDocuments", "listMemories"):
            assert "Porto" in await call(tool, query="live")
            await call(tool, fails=True, query="live", containerTag="theirs")
        with pytest.raises(MCPError):
            await client.read_resource("sayso://profile/theirs")
        with pytest.raises(MCPError):
            await client.get_prompt("context", {"containerTag": "theirs"})

    converse(talk, server.make_key("-n", "mine"))


def test_the_transport_refuses_as_the_specification_says(server):
    def refusal(named, header, method="tools/list", method_header=None):
        told = {"protocolVersion": named, "clientCapabilities": {}} if named else {}
        meta = {f"io.modelcontextprotocol/{name}": value for name, value in told.items()}
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"_meta": meta}}
        headers = {"MCP-Protocol-Version": header, "Mcp-Method": method_header or method}
        reply = server.send("POST", "/mcp", message, headers=headers)
        return reply.status, reply.json()["error"]

    stateless = VERSIONS["auto"]
    for named in (None, "1999-01-01"):
        status, error = refusal(named, "1999-01-01")
        assert (status, error["code"], error["data"]["requested"]) == (400, -32022, "1999-01-01")
        assert stateless in error["data"]["supported"]
    for status, error in (
        refusal(stateless, VERSIONS["legacy"]),
        refusal(stateless, stateless, method_header="prompts/list"),
    ):
        assert (status, error["code"]) == (400, -32020)
    status, error = refusal(None, stateless)
    assert (status, error["code"]) == (400, -32602)
    assert refusal(stateless, stateless, "absent")[0] == 404
    assert [server.send(method, "/mcp").status for method in ("GET", "DELETE")] == [405, 405]
