"""Saving claims, and whose word counts."""

import pytest

CLAUDE = {"CLAUDECODE": "1"}
CODEX = {"CODEX_THREAD_ID": "t1"}


def test_a_claim_keeps_all_that_it_was_given(sayso):
    (sayso.project / "src").mkdir()
    (sayso.project / "src/queue.ts").touch()
    memory = sayso.add(
        "SQS",
        *("--kind=Decision", "--subject=queue", "--body=It needs no server.", "--tag=infra,aws"),
        *(f"--file={sayso.project}/src/queue.ts", "--source=ADR 7", "--pin"),
        *("--valid-from=2020-01-01", "--valid-until=1 Jan 2999"),
    )
    expected = {
        "id": memory,
        "text": "SQS",
        "kind": "decision",
        "subject": "queue",
        "body": "It needs no server.",
        "tags": ["infra", "aws"],
        "files": ["src/queue.ts"],
        "source": "ADR 7",
        "pinned": True,
        "valid_from": "2020-01-01T00:00:00Z",
        "valid_until": "2999-01-01T00:00:00Z",
        "by": "user",
        "project": "shop",
        "status": "current",
    }
    assert expected.items() <= sayso.json("get", f"#{memory[:6].upper()}").items()
    assert "queue: SQS" in sayso.json("context")["text"]


@pytest.mark.parametrize("text", ["[a,b]", "--force is banned", "list", "50% {} %s ' \" $(id)"])
def test_text_stays_text(sayso, text):
    sayso.add(text)
    assert sayso.texts("list") == [text]


def test_saying_it_twice_gives_one_memory_with_two_attestations(sayso):
    first = sayso.json("add", "We use pnpm.", env=CLAUDE)["id"]
    assert sayso.add("we use  pnpm") == first
    memory = sayso.json("get", first)
    assert [each["author"] for each in memory["attestations"]] == ["agent claude", "user"]
    assert memory["by"] == "user"


def test_a_subject_replaces_and_history_is_kept(sayso):
    old = sayso.add("queue: RabbitMQ")
    sayso.add("Queue: Kafka")
    sayso.add("queue: SQS")
    assert sayso.texts("list") == ["queue: SQS"]
    assert "queue: RabbitMQ" not in sayso.texts("search", "queue RabbitMQ")
    assert "queue: RabbitMQ" in sayso.texts("search", "--history", "RabbitMQ")
    assert [version["text"] for version in sayso.json("get", old)["history"]] == [
        "queue: RabbitMQ",
        "Queue: Kafka",
        "queue: SQS",
    ]


def test_wording_replaces_and_keep_undoes_it(sayso):
    old = sayso.add("we use npm")
    sayso.add("the npm token lives in Vault")
    reply = sayso.json("add", "--yes", "use pnpm instead of npm")
    assert [each["id"] for each in reply["replaced"]] == [old]
    assert len(sayso.texts("list")) == 2
    assert sayso.json("keep", "--yes", old)["status"] == "current"
    assert len(sayso.texts("list")) == 3


def test_things_to_do_do_not_replace_one_another(sayso):
    sayso.add("checkout: add tests", "--kind=todo")
    sayso.add("checkout: fix rounding", "--kind=todo")
    assert len(sayso.texts("list")) == 2


def test_rules_under_one_label_do_not_replace_one_another(sayso):
    for rule in ("api: all routes need a token", "api: field names are in snake case"):
        sayso.add(rule, "--kind=convention")
    assert len(sayso.texts("list")) == 2


def test_the_same_words_are_another_claim_with_another_flag_subject_or_start(sayso):
    ids = {
        sayso.add("copy with cp -r"),
        sayso.add("copy with cp -R"),
        sayso.add("copy with cp -r", "--subject=backups"),
        sayso.add("copy with cp -r", "--valid-from=2999-01-01"),
    }
    assert len(ids) == 4


def test_a_pin_passes_to_the_users_new_value(sayso):
    sayso.add("queue: RabbitMQ", "--pin")
    assert sayso.json("add", "--yes", "queue: SQS")["pinned"]


def test_purge_spares_the_same_words_on_another_subject(sayso):
    sayso.add("off", "--subject=telemetry")
    sayso.run("purge", "--yes", sayso.add("off", "--subject=debug logging"))
    assert [each["subject"] for each in sayso.json("list")["results"]] == ["telemetry"]


def test_validity_hides_a_claim_outside_its_window(sayso):
    past = sayso.add("deploys are frozen", "--valid-until=2020-01-01")
    future = sayso.add("Node 40 is required", "--valid-from=2999-01-01")
    assert sayso.texts("list") == []
    assert [sayso.json("get", each)["status"] for each in (past, future)] == ["expired", "upcoming"]


def test_two_agents_dispute_until_the_user_settles_it(sayso):
    sayso.run("add", "queue: SQS", env=CLAUDE)
    sayso.run("add", "queue: Kafka", env=CODEX)
    card = sayso.json("context")["text"]
    assert all(part in card for part in ("agent claude", "agent codex", "disputed by"))
    sayso.add("queue: SQS")
    assert sayso.texts("list") == ["queue: SQS"]


def test_an_agents_challenge_is_held(sayso):
    sayso.add("queue: SQS")
    assert sayso.json("add", "--yes", "queue: Kafka", env=CLAUDE)["status"] == "challenge"
    assert sayso.texts("list") == ["queue: SQS"]
    assert sayso.texts("list", "--held") == ["queue: Kafka"]
    held = sayso.json("list", "--held")["results"][0]["id"]
    for read in (["list", "--held"], ["list", "--history"], ["get", held]):
        assert "Kafka" not in sayso.run(*read, "--json", env=CLAUDE).stdout


@pytest.mark.parametrize("caller", [{"env": CLAUDE}, {}], ids=["agent with --yes", "no terminal"])
def test_only_a_user_can_do_a_users_acts(sayso, caller):
    memory = sayso.add("queue: SQS", "--pin")
    yes = ["--yes"] if caller else []
    for command in (
        *([act, memory] for act in ("forget", "purge", "pin", "unpin", "keep")),
        ["add", "--pin", "use yarn"],
        ["add", "--global", "use yarn"],
        ["add", "--project=GLOBAL", "use yarn"],
        ["import", "--trusted", "-"],
        ["project", "name", "mine"],
    ):
        assert "only a user can" in sayso.run(*command, *yes, status=1, **caller).stderr
    [only] = sayso.json("list", "--all-projects")["results"]
    assert only["pinned"]


def test_what_the_user_forgot_only_the_user_brings_back(sayso):
    memory = sayso.json("add", "we deploy on Fridays", env=CLAUDE)["id"]
    sayso.run("forget", memory, env=CLAUDE)
    sayso.run("forget", "--yes", memory)
    sayso.run("add", "we deploy on Fridays", env=CLAUDE)
    assert sayso.texts("list") == []
    sayso.add("we deploy on Fridays")
    assert sayso.json("get", memory)["status"] == "current"


def test_every_field_is_cleaned_before_it_is_stored(sayso):
    token = "ghp_" + "a1B2" * 9
    fields = [f"--{name}={token}" for name in ("subject", "body", "tag", "file", "source")]
    memory = sayso.add(f"cafe\u0301 uses {token} <private>hush</private> now\u200b", *fields)
    assert sayso.json("get", memory)["text"].startswith("café uses [secret]")
    assert sayso.files_holding("a1B2a1B2") == sayso.files_holding("hush") == []


def test_personal_data_is_masked_only_as_a_setting(sayso):
    sayso.add("mail billing@shop.test.io")
    sayso.add("page oncall@shop.test.io", env={"SAYSO_MASK_PERSONAL_DATA": "on"})
    assert sayso.files_holding("billing@")
    assert not sayso.files_holding("oncall@")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 9000, "limit is 8192"), (" ", "empty"), ("<private>x</private>", "private")],
    ids=["long", "blank", "private"],
)
def test_a_claim_that_cannot_be_saved_says_why(sayso, text, cause):
    assert cause in sayso.run("add", text, status=1).stderr
