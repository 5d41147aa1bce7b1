"""--as-of, --valid-at and the policy."""

import time
from datetime import UTC, datetime

import pytest

from mcp_client import converse

CLAUDE = {"CLAUDECODE": "1"}


def moment():
    """An instant after every write so far, and before the next."""
    time.sleep(0.003)
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    time.sleep(0.003)
    return moment() if ".000" in now else now


def answers(sayso, *vantage):
    """What each read gives, which must be the same."""
    prompt = "--prompt=which broker is behind the queue"
    listed = sayso.texts("list", *vantage)
    assert sayso.texts("search", *vantage, "queue") == listed
    for flags in ([], [prompt]):
        assert [item["text"] for item in sayso.json("context", *vantage, *flags)["items"]] == listed
    return listed


def test_as_of_gives_what_was_believed_at_each_step_of_a_b_a(sayso_with_model):
    sayso = sayso_with_model
    times, ids = [moment()], []
    for broker in ("RabbitMQ", "SQS", "RabbitMQ"):
        ids.append(sayso.add(f"queue broker: {broker}"))
        times.append(moment())
    assert answers(sayso) == ["queue broker: RabbitMQ"]
    sayso.run("forget", "--yes", ids[0])

    assert [answers(sayso, "--as-of", time) for time in times] == [
        [],
        ["queue broker: RabbitMQ"],
        ["queue broker: SQS"],
        ["queue broker: RabbitMQ"],
    ]
    assert answers(sayso, "--as-of", "today") == []
    then = sayso.json("get", "--as-of", times[2], ids[0])
    assert (then["status"], len(then["attestations"])) == ("superseded", 1)
    assert "later date" in sayso.run("get", "--as-of", times[1], ids[1], status=1).stderr


def test_valid_at_gives_what_held_even_if_that_was_learnt_later(sayso):
    rows = [
        {"text": "queue broker: RabbitMQ", "at": "2024-01-10"},
        {"text": "queue broker: SQS", "at": "2024-09-01", "valid_from": "2024-06-01"},
    ]
    sayso.load([row | {"by": "user"} for row in rows], "--trusted", "--yes")
    sayso.add("queue broker: NATS", "--valid-from", "2099-01-01", "--valid-until", "2099-02-01")
    for date, brokers in {
        "2023": [],
        "2024-01-10": ["RabbitMQ"],
        "May 2024": ["RabbitMQ"],
        "2024-06-01": ["SQS"],
        "2099-01-15": ["NATS"],
        "2099-02-01": [],
    }.items():
        assert answers(sayso, "--valid-at", date) == [f"queue broker: {name}" for name in brokers]
    assert answers(sayso, "--as-of", "2024-06-01") == []


def test_the_past_keeps_nothing_that_was_purged(sayso):
    secret = sayso.add("queue broker: behind the painting")
    then = moment()
    sayso.run("purge", "--yes", secret)
    assert answers(sayso, "--as-of", then) == []


@pytest.mark.parametrize("flag", ["--as-of", "--valid-at"])
def test_a_bad_date_is_named(sayso, flag):
    assert "2026-03-01" in sayso.run("list", flag, "soonish", status=2).stderr


def test_the_policy_switches_both_ways_with_no_new_event(sayso):
    sayso.add("queue: SQS")
    sayso.add("queue: Kafka", env=CLAUDE)
    events = sayso.json("status")["store"]["events"]
    assert sayso.json("rebuild", "--policy", "newest", "--yes")["events"] == events
    assert sayso.texts("list") == ["queue: Kafka"]

    sayso.add("queue: NATS", env=CLAUDE)
    sayso.run("rebuild")
    assert sayso.texts("list") == ["queue: NATS"]
    assert sayso.json("status")["policy"] == "newest"
    assert sayso.json("verify")["ok"]

    sayso.run("rebuild", "--policy", "ranked", "--yes")
    assert sayso.texts("list") == ["queue: SQS"]
    assert "ranked or newest" in sayso.run("rebuild", "--policy", "loudest", status=2).stderr


def test_an_agent_reads_the_past_but_not_what_has_since_been_retracted(sayso):
    sayso.add("queue broker: RabbitMQ")
    sayso.add("the queue drains at night", env=CLAUDE)
    then = moment()
    sayso.add("queue broker: SQS")
    sayso.run("retract", "--agent", "claude", "--yes")
    assert len(sayso.texts("list", "--as-of", then)) == 2
    assert sayso.texts("list", "--as-of", then, env=CLAUDE) == ["queue broker: RabbitMQ"]

    async def talk(_, call):
        reply = await call("search_past", query="queue", as_of=then)
        assert ["RabbitMQ" in reply, "SQS" in reply, "night" in reply] == [True, False, False]

    converse(sayso, talk, flags=["--toolsets", "history"])
