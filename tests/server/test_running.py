"""Starting, stopping and watching the server, and working beside it."""

import os
import pty
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

from server.running import OWNER, eventually


def test_the_first_start_at_a_terminal_gives_a_key(idle):
    ours, theirs = pty.openpty()
    command = [idle.sayso.program, "serve", "--port=0"]
    idle.process = subprocess.Popen(command, env=idle.sayso.env, stdin=theirs, stdout=theirs)
    idle.log_file.touch()
    with os.fdopen(ours) as terminal:
        idle.url = terminal.readline().split()[-1]
        key = terminal.readline().split()[-1]
        assert idle.get("/v3/session", key=key)["role"] == "owner"
        idle.get("/health", key=OWNER, status=401)
        assert idle.stop(signal.SIGINT) == 0
    os.close(theirs)


def test_a_home_has_one_server_which_status_shows(server):
    assert server.url in server.sayso.run("serve", "--port=0", status=1).stderr
    shown = server.sayso.json("status")["server"]
    assert (shown["url"], shown["pid"], shown["outdated"]) == (
        server.url,
        server.process.pid,
        False,
    )
    assert server.stop() == 0
    assert server.sayso.json("status")["server"] is None


def test_logs_and_metrics_name_routes_and_no_content(server):
    server.add("zanzibar", "I live in Zanzibar.", id="zanzibar")
    server.send("GET", "/zanzibar?zanzibar")
    server.post("/ns/zanzibar/search", {"zanzibar": 1}, status=400)
    metrics = server.send("GET", "/metrics").body.decode()
    assert "zanzibar" not in (metrics + server.log_file.read_text()).lower()
    assert OWNER not in server.log_file.read_text()
    labels = 'method="POST",route="/ns/{namespace}/search"'
    assert f'sayso_requests_total{{{labels},status="400"}} 1\n' in metrics
    assert all(re.fullmatch(r"# .*|\w+(\{.*\})? [\d.e-]+", line) for line in metrics.splitlines())
    assert {"route": "/ns/{namespace}/document", "status": 200}.items() <= server.log()[1].items()
    assert server.get("/health")["status"] == "ok"


def test_a_request_that_is_under_way_is_finished_before_it_stops(server):
    body = b'{"content": "sent at the last moment"}'
    connection = server.connect()
    connection.putrequest("POST", "/ns/a/document")
    for header in {"Authorization": f"Bearer {OWNER}", "Expect": "100-continue"}.items():
        connection.putheader(*header)
    connection.putheader("Content-Length", str(len(body)))
    connection.endheaders()
    assert b"100 Continue" in connection.sock.recv(100)
    server.process.terminate()

    def is_closed():
        try:
            server.send("GET", "/health")
        except ConnectionError:
            return True
        return False

    eventually(is_closed)
    connection.send(body)
    assert connection.getresponse().status == 200
    connection.close()
    assert server.process.wait() == 0
    assert server.start().search("a", "last moment") != []


def test_what_was_acknowledged_survives_a_kill(server):
    def add(n):
        return server.post(f"/ns/user{n % 4}/document", {"content": f"I love band number {n}."})[
            "id"
        ]

    with ThreadPoolExecutor(16) as pool:
        documents = list(pool.map(add, range(64)))
    server.stop(signal.SIGKILL)
    server.start()
    assert [len(server.settled(document)["memories"]) for document in documents] == [1] * 64
    server.sayso.run("verify")


def test_hooks_and_commands_work_beside_it(server):
    sayso = server.sayso
    sayso.hook("UserPromptSubmit", prompt="From now on, use pnpm, never npm.")
    assert "pnpm" in server.search("shop", "pnpm")[0]
    server.remember("shop", "The staging database is restored every Monday")
    assert sayso.texts("search", "staging database")[0].endswith("every Monday")
    assert "pnpm" in sayso.hook("SessionStart", source="startup", session="other")
    sayso.run("rebuild")
    assert len(server.memories("shop")) == 2


def test_it_follows_a_store_that_is_put_in_its_place(server):
    server.add("a", "before")
    for file in server.sayso.store.glob("store.db*"):
        file.unlink()
    server.sayso.add("a new start")
    server.add("a", "after the loss")
    assert server.sayso.texts("search", "--project=a", "loss") != []
