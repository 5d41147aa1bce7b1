"""Servers and commands on a real PostgreSQL."""

import http.client
import itertools
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Sayso
from server.running import Server, eventually


@pytest.fixture
def servers(sayso, postgres):
    """Two from one home, which start at the same moment on the empty database."""
    pair = [Server(sayso), Server(sayso)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda server: server.start("--store", postgres.url), pair))
    yield pair
    assert [server.stop() for server in pair if server.process] == [0, 0]
    assert postgres.password not in pair[0].log_file.read_text()
    assert not (sayso.store / "store.db").exists()


@pytest.fixture
def remote(sayso, postgres):
    """The variables with which a command uses the database."""
    return {"SAYSO_STORE": postgres.url}


class Load:
    """Clients that send documents to any of the servers, as through a load balancer."""

    def __init__(self, servers):
        self.servers = servers
        self.numbers = itertools.count()
        self.acknowledged = {}
        self.refusals = []
        self.is_over = threading.Event()

    def send_until_over(self):
        while not self.is_over.is_set():
            n = next(self.numbers)
            text = f"I love band number {n}."
            try:
                reply = self.servers[n % 2].send("POST", f"/ns/user{n}/document", {"content": text})
            except (OSError, http.client.HTTPException):
                continue
            if reply.status == 200:
                self.acknowledged[reply.json()["id"]] = text
            else:
                self.refusals.append(reply)
                time.sleep(0.05)

    def wait_for_more(self, count):
        wanted = len(self.acknowledged) + count
        eventually(lambda: len(self.acknowledged) >= wanted)


def test_nothing_is_lost_or_stuck_when_a_server_is_killed_and_then_the_database(
    servers, postgres, remote
):
    first, second = servers
    load = Load(servers)
    with ThreadPoolExecutor(8) as pool:
        clients = [pool.submit(load.send_until_over) for _ in range(8)]
        try:
            load.wait_for_more(60)
            first.stop(signal.SIGKILL)
            load.wait_for_more(30)
            postgres.crash()
            eventually(lambda: len(load.refusals) >= 8)
            assert second.send("GET", "/health").status == 503
            postgres.start()
            load.wait_for_more(30)
            first.start("--store", postgres.url)
            load.wait_for_more(30)
        finally:
            load.is_over.set()
    for client in clients:
        client.result()

    assert {reply.status for reply in load.refusals} == {503}
    assert not any(postgres.password.encode() in reply.body for reply in load.refusals)
    for server, (document, text) in zip(itertools.cycle(servers), load.acknowledged.items()):
        found = server.settled(document)
        assert (found["status"], found["content"], len(found["memories"])) == ("done", text, 1)
    eventually(lambda: postgres.sql("SELECT count(*) FROM sayso.jobs") == "0")
    verified = first.sayso.json("verify", env=remote)
    assert (verified["ok"], verified["forks"]) == (True, 0)


def test_servers_and_commands_share_keys_and_memories(servers, sayso, remote):
    first, second = servers
    key = sayso.json("key create", "--yes", env=remote)
    body = {"containerTag": "shop", "memories": [{"content": "Staging is restored on Mondays"}]}
    first.post("/v4/memories", body, status=201, key=key["key"])
    assert second.memories("shop") == ["Staging is restored on Mondays"]
    assert "Staging is restored on Mondays" in sayso.texts(
        "search", "-p", "shop", "staging", env=remote
    )

    document = second.add("user", "I live in Lisbon. It's 100% \\x00 '; -- true.")
    assert any("Lisbon" in text for text in first.search("user", "Lisbon"))
    first.call("DELETE", f"/v3/documents/{document}", status=204)
    assert second.search("user", "Lisbon") == []

    sayso.run("key", "revoke", "--yes", key["id"], env=remote)
    assert [server.send("GET", "/v3/settings", key=key["key"]).status for server in servers] == [
        401,
        401,
    ]


def test_commands_use_it_and_a_purge_leaves_nothing_in_its_tables(
    sayso_with_model, postgres, remote
):
    sayso = sayso_with_model
    sayso.env |= remote
    assert sayso.texts("list") == []
    sayso.load([{"text": "Deploys go out on Tuesdays"}, {"text": "We use pnpm, never npm"}])
    secret = sayso.json("add", "--yes", "-", stdin="The vault word is zyxglorp")["id"]
    assert sayso.texts("search", "deploy day")[0] == "Deploys go out on Tuesdays"
    assert "pnpm" in sayso.json("context", "--prompt=install the packages with pnpm")["text"]
    postgres.sql("ANALYZE")
    assert postgres.tables_holding("zyxglorp")

    sayso.run("purge", "--yes", secret)
    assert postgres.tables_holding("zyxglorp") == []
    assert sayso.load([{"text": "The vault word is zyxglorp"}])["purged"] == 1
    for command in ("rebuild", "upkeep", "verify"):
        sayso.run(command)
    assert len(sayso.texts("list")) == 2
    status = sayso.run("status").stdout
    assert "postgres://" in status
    assert postgres.password not in status
    assert not (sayso.store / "store.db").exists()


def test_with_the_database_down_commands_say_so_and_hooks_do_not_notice(sayso, postgres, remote):
    sayso.env |= remote
    wrong = {"SAYSO_STORE": postgres.url.replace(postgres.password, "hunter2")}
    refused = sayso.run("list", env=wrong, status=1).stderr
    assert "password authentication failed" in refused
    assert "hunter2" not in refused

    postgres.crash()
    for arguments, status in [
        (["list"], 1),
        (["serve", "--port=0"], 1),
        (["list", "--store", postgres.url], 2),
    ]:
        result = sayso.run(*arguments, "--json", status=status)
        assert "postgres://" in result.stderr
        assert postgres.password not in result.stdout + result.stderr

    sayso.hook("UserPromptSubmit", prompt="From now on, use pnpm, never npm.")
    assert "pnpm" in sayso.hook("SessionStart", source="startup", session="other")
    assert sayso.run("mcp").stderr == ""


def test_migrate_takes_everything_there_and_back(sayso_with_model, postgres, remote, tmp_path):
    sayso = sayso_with_model
    sayso.add("queue: SQS")
    sayso.add("queue: Kafka")
    sayso.run("purge", "--yes", sayso.add("The vault word is zyxglorp"))
    sayso.run("key", "create", "--yes", "shop-app")

    sayso.run("migrate", "--to", postgres.url, status=1)
    copied = sayso.json("migrate", "--yes", "--to", postgres.url)
    assert (copied["events"], copied["vectors"]) == (sayso.json("verify")["events"], 2)
    assert sayso.json("list", env=remote) == sayso.json("list")
    sayso.add("cache: Redis", env=remote)
    for direction in ("--to", "--from"):
        assert (
            "not empty" in sayso.run("migrate", "--yes", direction, postgres.url, status=1).stderr
        )

    other = Sayso(tmp_path / "other")
    other.use_model()
    other.run("migrate", "--yes", "--from", postgres.url)
    assert sorted(other.texts("list", "-A")) == ["cache: Redis", "queue: Kafka"]
    assert other.json("key list") == sayso.json("key list")
    assert other.json("model status")["backlog"] == 0
    assert other.load([{"text": "The vault word is zyxglorp", "project": "shop"}])["purged"] == 1
    assert other.json("verify")["forks"] == 0


def test_a_local_only_project_does_not_go_there(sayso, postgres, remote):
    sayso.add("We use pnpm")
    sayso.run("project", "local-only", "--yes")
    assert (
        "PostgreSQL: shop" in sayso.run("migrate", "--yes", "--to", postgres.url, status=1).stderr
    )
    assert "shop is local-only" in sayso.run("add", "We use vite", env=remote, status=1).stderr
    assert postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'sayso'") == "0"
