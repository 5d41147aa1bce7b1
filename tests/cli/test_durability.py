"""Nothing acknowledged is lost, and nothing purged is kept."""

import json
import random
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest


def tamper(sayso, sql):
    with closing(sqlite3.connect(sayso.store / "store.db")) as store:
        store.executescript(sql)


def test_sixteen_writers_killed_at_random_lose_no_acknowledged_write(sayso):
    def write(writer):
        """Goes on until it has been both killed and acknowledged often enough."""
        chance = random.Random(writer)
        acknowledged, killed, patience = [], 0, 0.02
        while len(acknowledged) < 12 or killed < 12:
            text = f"writer {writer} says {len(acknowledged)} after {killed} kills"
            command = [sayso.program, "add", "--yes", "--json", text]
            process = subprocess.Popen(
                command, cwd=sayso.project, env=sayso.env, stdout=subprocess.PIPE
            )
            time.sleep(chance.uniform(0, patience))
            process.kill()
            reply = process.communicate()[0]
            assert process.returncode in (0, -9), reply
            if reply:
                acknowledged.append((json.loads(reply)["id"], text))
            else:
                killed += 1
            # Keeps the kills near the moment of the commit, on a fast machine or a slow one.
            patience *= 0.8 if reply else 1.25
        return acknowledged

    with ThreadPoolExecutor(16) as pool:
        acknowledged = {write for writes in pool.map(write, range(16)) for write in writes}
    assert acknowledged <= {(each["id"], each["text"]) for each in sayso.json("list")["results"]}
    assert sayso.json("verify")["forks"] == 0
    assert len(sayso.json("project list")["projects"]) == 1


def test_after_purge_the_text_is_in_no_file_and_does_not_come_back(sayso_with_model):
    sayso = sayso_with_model
    secret = "vault: the phrase is zebrafinch"
    filler = [{"text": f"module {n} keeps its own log"} for n in range(300)]
    rows = [{"text": secret, "ref": "quokka"}, {"type": "passage", "text": secret}]
    sayso.add("vault: there is none")
    sayso.load(filler[:150] + rows + filler[150:])
    memory = sayso.add(secret, "--body=pangolin", "--tag=axolotl")
    assert "zebrafinch" in sayso.hook("SessionStart")
    sayso.run("export", sayso.home / "backup.jsonl")
    traces = ("zebrafinch", "finch", "quokka", "pangolin", "axolotl")
    assert all(map(sayso.files_holding, traces))

    # An idle connection keeps the journal from being removed when sayso exits.
    with closing(sqlite3.connect(sayso.store / "store.db")) as bystander:
        bystander.execute("SELECT * FROM stamp").fetchall()
        assert sayso.json("purge", "--yes", memory)["erased"] == 2
        assert not any(map(sayso.files_holding, traces))

    assert sayso.load(rows, "--trusted", "--yes")["purged"] == 2
    sayso.run("import", "--yes", sayso.home / "backup.jsonl")
    assert "purged" in sayso.run("add", secret, status=1).stderr
    sayso.run("rebuild")
    assert not any(map(sayso.files_holding, traces))
    assert "vault: there is none" not in sayso.texts("list")
    sayso.run("get", memory, status=1)
    sayso.run("verify")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET content = CAST(replace(content, 'SQS', 'NSQ') AS BLOB)",
        "UPDATE events SET signature = zeroblob(64) WHERE row = 1",
        "DELETE FROM events WHERE row = 1",
    ],
)
def test_verify_finds_a_changed_log(sayso, damage):
    sayso.add("queue: SQS")
    tamper(sayso, damage)
    assert sayso.json("verify", status=1)["log_problems"]


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM memories", "UPDATE memories SET record = x'ff'", "DROP TABLE links"],
)
def test_rebuild_mends_what_is_made_from_the_log(sayso_with_model, damage):
    sayso = sayso_with_model
    for text in ("queue: RabbitMQ", "queue: SQS", "jobs are retried three times"):
        sayso.add(text)
    before = sayso.json("search", "job queue")
    tamper(sayso, damage)
    assert "sayso rebuild" in sayso.run("verify", status=1).stdout
    sayso.run("rebuild")
    sayso.run("verify")
    assert sayso.json("search", "job queue") == before


def test_a_copied_store_does_not_fork_the_originals_streams(sayso):
    sayso.add("said before the copy")
    copy = {"SAYSO_HOME": str(shutil.copytree(sayso.store, sayso.home / "copy"))}
    sayso.add("said in the original")
    sayso.add("said in the copy", env=copy)
    sayso.run("import", "--yes", "-", stdin=sayso.run("export", env=copy).stdout)
    assert len(sayso.texts("list")) == 3
    assert sayso.json("verify")["forks"] == 0


def test_a_backlog_is_embedded_in_the_background(sayso):
    sayso.load([{"text": f"module {n} keeps its own log"} for n in range(50)])
    sayso.use_model()
    sayso.add("one more")
    assert sayso.json("status")["model"]["backlog"] > 0

    sayso.add("and another", env={"SAYSO_BACKGROUND": "on"})
    deadline = time.monotonic() + 120
    while sayso.json("status")["model"]["backlog"] > 0:
        assert time.monotonic() < deadline
        time.sleep(0.1)
