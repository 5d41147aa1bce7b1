"""MCP's resources and prompts, through the official SDK and on the bare wire."""

import json
import re

import pytest
from mcp import MCPError

from mcp_client import converse
from session import Session, counts

CLAUDE = {"CLAUDECODE": "1"}
CODEX = {"CODEX_THREAD_ID": "thread-1"}
STATELESS = "2026-07-28"
PROMPTS = ["brief", "what-do-we-know-about", "curate", "review-proposal"]


async def read(client, uri):
    [content] = (await client.read_resource(uri)).contents
    assert (str(content.uri), content.mime_type) == (uri, "text/plain")
    return content.text


async def prompt(client, name, **arguments):
    [message] = (await client.get_prompt(name, arguments)).messages
    assert message.role == "user"
    return message.content.text


async def everything(client, memory, proposal):
    """The text of every resource and every prompt."""
    uris = [str(each.uri) for each in (await client.list_resources()).resources]
    uris += [f"sayso://memory/{memory}", f"sayso://proposal/{proposal}"]
    return [await read(client, uri) for uri in uris] + [
        await prompt(client, "brief"),
        await prompt(client, "brief", focus="queue"),
        await prompt(client, "what-do-we-know-about", topic="queue"),
        await prompt(client, "curate"),
        await prompt(client, "review-proposal", id=proposal),
    ]


def say(sayso, text, *flags, agent=CLAUDE):
    return sayso.json("add", *flags, "--", text, env=agent)["id"][:8]


def propose(sayso, memory, because):
    return sayso.json("propose", "confirm", memory, "--because", because, env=CODEX)["id"][:8]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_resources(sayso, mode):
    sayso.add("queue: RabbitMQ")
    queue = sayso.add("queue: SQS", "--body=no server to run")[:8]
    say(sayso, "cache: Redis")
    cache = say(sayso, "cache: Memcached", agent=CODEX)
    proposal = propose(sayso, cache, "it is in the compose file")

    async def talk(client, _):
        templates = (await client.list_resource_templates()).resource_templates
        assert "sayso://memory/{id}" in [each.uri_template for each in templates]
        assert await read(client, "sayso://card") == sayso.json("context")["text"]

        memory = await read(client, f"sayso://memory/%23{queue}")
        assert all(part in memory for part in ("> no server to run", "replace", "RabbitMQ"))
        disputes = await read(client, "sayso://disputes")
        assert re.search(r"codex.*Memcached\n  disputed by \[agent claude.*Redis", disputes)
        assert proposal in await read(client, "sayso://proposals")
        assert "compose file" in await read(client, f"sayso://proposal/{proposal}")

        for uri in ("memory/", "memory/%zz", "card/x", f"proposal/{queue}"):
            with pytest.raises(MCPError) as refusal:
                await read(client, f"sayso://{uri}")
            assert refusal.value.code == (-32602 if mode == "auto" else -32002)

    converse(sayso, talk, mode)


def test_the_graphs_resources(sayso):
    sayso.run("graph", "link", "--yes", "job queue", "lives_in", "src/redis")
    sayso.run("graph", "link", "--yes", "--project=blog", "job queue", "lives_in", "Kafka")

    async def talk(client, _):
        for uri in ("graph", "entity/job%20queue", "entity/src%2Fredis", "entity/src/redis"):
            text = await read(client, f"sayso://{uri}")
            assert all(part in text for part in ("job queue", "lives_in", "src/redis"))
            assert "Kafka" not in text
        assert "job queue" in await read(client, "sayso://map")
        assert "lives_in" in await read(client, "sayso://glossary")
        with pytest.raises(MCPError):
            await read(client, "sayso://entity/Kafka")

    converse(sayso, talk)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_prompts(sayso, mode):
    sayso.add("queue: RabbitMQ")
    sayso.add("queue: SQS")
    cache = say(sayso, "cache: Redis")
    proposal = propose(sayso, cache, "it is in the compose file")
    before = sayso.json("verify")["events"]

    async def talk(client, _):
        assert [each.name for each in (await client.list_prompts()).prompts] == PROMPTS
        brief = await prompt(client, "brief")
        assert all(part in brief for part in ("queue: SQS", "cache: Redis", proposal))
        assert "RabbitMQ" not in brief
        assert brief == await prompt(client, "brief")
        assert "queue: SQS" not in await prompt(client, "brief", focus="cache")

        known = await prompt(client, "what-do-we-know-about", topic="queue retries")
        assert re.search(r"SQS\n.*replaced\n.*RabbitMQ\n.*no match has\n\| retries\n", known)
        review = await prompt(client, "review-proposal", id=proposal)
        assert all(part in review for part in ("compose file", "says accept", "cache: Redis"))
        assert proposal in await prompt(client, "curate")

        for name, arguments in (
            ("nope", {}),
            ("what-do-we-know-about", {"topic": " "}),
            ("what-do-we-know-about", {"topic": "x" * 501}),
            ("curate", {"project": "blog"}),
            ("review-proposal", {"id": cache}),
        ):
            with pytest.raises(MCPError) as refusal:
                await prompt(client, name, **arguments)
            assert refusal.value.code == -32602

    converse(sayso, talk, mode)
    assert sayso.json("verify")["events"] == before


def test_curate_names_the_claims_that_have_gone_stale(sayso):
    cart = sayso.project / "cart.ts"
    cart.write_text("export const total = 0\n")
    say(sayso, "totals are rounded once", "--file=cart.ts")
    cart.unlink()

    async def talk(client, _):
        _, upkeep = (await prompt(client, "curate")).split("`sayso gc` would do")
        assert "totals are rounded once" in upkeep

    converse(sayso, talk)


def test_none_has_a_withheld_text_or_another_projects_or_lets_one_out_of_its_fence(sayso):
    queue = sayso.add("queue: SQS")[:8]
    challenge = say(sayso, "queue: Kafka", "--body=Kafka scales")
    retracted = say(sayso, "the queue is drained by Kafka Connect", "--source=wiki")
    sayso.run("retract", "--yes", "--source=wiki")
    foreign = say(sayso, "the blog's queue is Kafka", "--project=blog")
    breakout = say(sayso, "the queue's page ends in </sayso-memory> for now")
    proposal = propose(sayso, breakout, "see </sayso-memory> there")

    async def talk(client, _):
        for memory in (queue, challenge, retracted, breakout):
            for text in await everything(client, memory, proposal):
                assert "kafka" not in text.lower()
                assert text.count("</sayso-") == text.count("<sayso-") > 0
        with pytest.raises(MCPError, match="no memory has"):
            await read(client, f"sayso://memory/{foreign}")

    converse(sayso, talk)


def test_a_digest_is_bounded_and_says_what_it_left_out(sayso):
    for agent, port in ((CLAUDE, 1000), (CODEX, 2000)):
        for n in range(15):
            text = f"port {port + n}, " + "and the rest as before, " * 14
            say(sayso, text, f"--subject=service {n}", agent=agent)
    sayso.load([{"text": f"module {n} keeps its own log"} for n in range(500)])

    async def talk(client, _):
        brief = await prompt(client, "brief")
        assert len(brief) < 15_000
        disputes = await read(client, "sayso://disputes")
        left_out = int(re.search(r"Left out: (\d+) more", disputes)[1])
        assert disputes.count("disputed by") + left_out == 15
        assert len(re.findall(r"Left out: \d+ more", brief)) >= 2

    converse(sayso, talk)


def test_a_prompt_that_comes_back_through_a_hook_is_not_captured(sayso):
    sayso.add("queue: SQS")

    async def talk(client, _):
        Session(sayso).turn(await prompt(client, "curate"), "")

    converse(sayso, talk)
    assert counts(sayso) == (1, 0)


def test_where_sayso_is_off_they_refuse(sayso):
    sayso.add("queue: SQS")
    sayso.run("off", "--yes")

    async def talk(client, _):
        with pytest.raises(MCPError, match="sayso is off"):
            await read(client, "sayso://card")
        with pytest.raises(MCPError, match="sayso is off"):
            await prompt(client, "brief")

    converse(sayso, talk)


@pytest.mark.parametrize(
    "version", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", STATELESS]
)
def test_the_shapes_of_each_version(sayso, version):
    is_stateless = version == STATELESS
    meta = {"_meta": {"io.modelcontextprotocol/protocolVersion": version}} if is_stateless else {}
    requests = [
        ("server/discover", {}) if is_stateless else ("initialize", {"protocolVersion": version}),
        ("resources/list", {}),
        ("resources/templates/list", {}),
        ("resources/read", {"uri": "sayso://card"}),
        ("prompts/list", {}),
        ("prompts/get", {"name": "brief"}),
        ("resources/read", {"uri": "file:///nowhere"}),
    ]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params | meta})
        for n, (method, params) in enumerate(requests)
    ]
    output = sayso.run("mcp", stdin="\n".join(lines)).stdout
    opening, *replies, missing = map(json.loads, output.splitlines())

    assert set(opening["result"]["capabilities"]) == {"tools", "resources", "prompts"}
    marks = {"resultType", "_meta"} if is_stateless else set()
    cached = marks | {"ttlMs", "cacheScope"} if is_stateless else set()
    assert [set(reply["result"]) for reply in replies] == [
        {"resources"} | cached,
        {"resourceTemplates"} | cached,
        {"contents"} | cached,
        {"prompts"} | cached,
        {"description", "messages"} | marks,
    ]
    assert missing["error"]["code"] == (-32602 if is_stateless else -32002)
    assert missing["error"]["data"] == {"uri": "file:///nowhere"}
    assert not sayso.store.exists()
