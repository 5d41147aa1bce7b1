"""gc's wiring, the record of uses and what a day's first session sets off.

The rules that take months are tested in src/gc, with a clock that can be moved.
"""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from harness import PATIENCE_SECONDS
from mcp_client import converse

RULE = "Invoices are rounded to whole cents"
QUESTION = "how are invoices rounded to whole cents?"
DAY_MS = 86_400_000
CARD, RECALL, FETCH = 1, 2, 8


def scratch(sayso, sql, *values):
    with closing(sqlite3.connect(sayso.store / "scratch.db")) as database, database:
        return database.execute(sql, values).fetchall()


def fetch_on_three_days(sayso, memory):
    for _ in range(3):
        sayso.run("get", memory)
        scratch(sayso, "UPDATE uses SET at = at - ?", DAY_MS)


def start(sayso, session, host="claude", **options):
    event = {"hook_event_name": "SessionStart", "source": "startup", "cwd": str(sayso.project)}
    payload = json.dumps(event | {"session_id": session})
    return json.loads(sayso.run("hook", host, stdin=payload, **options).stdout)


@pytest.fixture
def challenged(sayso):
    sayso.add("queue: SQS")
    sayso.run("add", "queue: Kafka")
    return sayso


def test_a_dry_run_on_a_new_machine_creates_nothing(sayso):
    assert "Nothing needs doing" in sayso.run("gc", "--dry-run").stdout
    assert not sayso.store.exists()


def test_pushes_and_fetches_are_recorded_without_text(sayso):
    memory = sayso.add(RULE)
    sayso.hook("SessionStart", session="a", source="startup")
    sayso.hook("UserPromptSubmit", session="b", prompt=QUESTION)
    sayso.run("context", "--prompt", QUESTION)
    sayso.run("get", memory)
    assert scratch(sayso, "SELECT lower(hex(memory)), agent, session, surface FROM uses") == [
        (memory, "claude", "a", CARD),
        (memory, "claude", "b", RECALL),
        (memory, "", "", FETCH),
    ]


def test_get_works_where_no_use_can_be_recorded(sayso):
    memory = sayso.add(RULE)
    (sayso.store / "scratch.db").unlink(missing_ok=True)
    (sayso.store / "scratch.db").mkdir()
    result = sayso.run("get", memory)
    assert RULE in result.stdout
    assert result.stderr == ""


def test_a_claim_that_is_fetched_often_is_reinforced_and_the_card_holds(sayso):
    memory = sayso.add(RULE)
    sayso.add("Staging is in Frankfurt")
    fetch_on_three_days(sayso, memory)
    card = sayso.run("context").stdout
    assert sayso.json("gc")["reinforced"] == [memory]
    assert sayso.run("context").stdout == card


def test_old_imported_todos_stay(sayso):
    rows = [
        {
            "text": f"Ask the {by} about taxes in {year}",
            "kind": "todo",
            "by": by,
            "at": f"{year}-01-01",
        }
        for by, year in (("user", 2019), ("agent", 2020), ("auto", 2021))
    ]
    sayso.load(rows, "--trusted", "--yes")
    before = sayso.texts("list")
    assert sayso.json("gc")["expired"] == []
    assert sayso.texts("list") == before != []


def test_stale_claims_are_reported_to_people_and_agents(sayso):
    (sayso.project / "cart.py").write_text("def checkout(): pass\n")
    memory = sayso.add("cart.py has the checkout")
    (sayso.project / "cart.py").write_text("")
    assert [claim["id"] for claim in sayso.json("gc")["stale"]] == [memory]
    assert "cart.py no longer has checkout" in sayso.run("gc").stdout

    async def talk(_client, call):
        assert "cart.py no longer has checkout" in await call("gc", dry_run=True)
        assert "Claims: 1." in await call("status")

    converse(sayso, talk, flags=["--toolsets", "upkeep"])


def test_the_first_session_of_a_day_sets_off_gc(sayso):
    def marks():
        return scratch(sayso, "SELECT count(*) FROM marks WHERE name LIKE 'gc %'")[0][0]

    sayso.add(RULE)
    start(sayso, "a")
    sayso.run("upkeep", env={"SAYSO_DAILY_GC": "off"})
    assert marks() == 0
    start(sayso, "b", env={"SAYSO_BACKGROUND": "on"})
    deadline = time.monotonic() + PATIENCE_SECONDS
    while marks() == 0:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_what_waits_for_review_is_announced_once_a_day_and_not_in_the_card(challenged):
    first, second = start(challenged, "a"), start(challenged, "b")
    assert first["systemMessage"].startswith("sayso: 1 item waits for review")
    assert "Kafka" not in json.dumps(first)
    assert second == {"hookSpecificOutput": first["hookSpecificOutput"]}


def test_a_quiet_start_does_not_use_up_the_days_announcement(sayso):
    sayso.add("queue: SQS")
    assert "systemMessage" not in start(sayso, "a")
    sayso.run("add", "queue: Kafka")
    assert "systemMessage" in start(sayso, "b")


def test_a_host_without_notices_has_the_model_pass_it_on(challenged):
    def context(session):
        event = {"hook_event_name": "sessionStart", "cursor_version": "3.1"}
        event |= {"conversation_id": session, "workspace_roots": [str(challenged.project)]}
        reply = challenged.run("hook", "cursor", stdin=json.dumps(event)).stdout
        return json.loads(reply)["additional_context"]

    first, card = context("a"), context("b")
    assert first.startswith(card + "\n<sayso-review>")
    assert "1 item waits for review" in first
