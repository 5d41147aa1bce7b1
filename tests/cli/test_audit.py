"""Who wrote what, who was shown it, and the secrets that older patterns let in."""

import sqlite3
from contextlib import closing

import pytest

from session import Session

CLAUDE = {"CLAUDECODE": "1"}


def acts(sayso, *flags, **options):
    events = sayso.json("audit", *flags, **options)["events"]
    return [(each["act"], each["author"], each["memory"]["text"]) for each in events]


def test_it_lists_every_act_newest_first(sayso):
    queue = sayso.json("add", "queue: SQS", "--source=adr-7", env=CLAUDE)["id"]
    sayso.add("queue: SQS")
    sayso.run("pin", "--yes", queue)
    sayso.run("forget", "--yes", queue)
    sayso.run("purge", "--yes", sayso.add("the codename is heron"))
    retraction = sayso.json("retract", "--yes", "--source=adr-7")["retraction"]
    sayso.add("posts are in Markdown", "--project=blog")

    assert acts(sayso) == [
        ("retracted", "user", "queue: SQS"),
        ("purged", "user", None),
        ("wrote", "user", None),
        ("forgot", "user", "queue: SQS"),
        ("pinned", "user", "queue: SQS"),
        ("restated", "user", "queue: SQS"),
        ("wrote", "agent claude", "queue: SQS"),
    ]
    assert f"retraction {retraction}" in sayso.run("audit").stdout
    assert acts(sayso, "--agent=claude") == [("wrote", "agent claude", "queue: SQS")]
    assert acts(sayso, "--until=2020") == []
    latest = sayso.json("audit", "--all-projects", "--limit=1")
    assert latest["events"][0]["memory"]["text"] == "posts are in Markdown"
    assert latest["more_events"] == 7


def test_it_tells_which_session_wrote_and_which_was_shown(sayso):
    writer, reader = Session(sayso), Session(sayso)
    writer.turn("Remember that invoices are in euros", "Noted.")
    reader.start()

    written = sayso.json("audit", "--session", writer.id[:8])
    [event] = written["events"]
    assert (event["by"], event["agent"], event["session"]) == ("user", "claude", writer.id)
    assert written["shown"] == []
    assert len(acts(sayso, "--session", writer.id, "--passages")) > 1

    [shown] = sayso.json("audit", "--session", reader.id)["shown"]
    assert (shown["as"], shown["agent"]) == ("card", "claude")
    assert shown["memory"]["text"] == "invoices are in euros"


def test_an_agent_reads_no_withheld_text_in_it(sayso):
    sayso.add("queue: SQS")
    sayso.run("add", "queue: Kafka", "--source=Kafka's site", env=CLAUDE)
    assert "Kafka" in sayso.run("audit").stdout
    assert "Kafka" not in sayso.run("audit", "--json", env=CLAUDE).stdout


def test_it_creates_nothing(sayso):
    assert acts(sayso) == []
    assert sayso.json("audit", "--secrets")["ok"]
    assert not sayso.store.exists()


def plant(file, table, column, secret):
    """Puts the secret where the store has as many x, as if no pattern had known it then."""
    with closing(sqlite3.connect(file)) as database, database:
        for row, value in database.execute(f"SELECT row, {column} FROM {table}").fetchall():
            old, new = "x" * len(secret), secret
            if isinstance(value, bytes):
                old, new = old.encode(), new.encode()
            changed = value and value.replace(old, new)
            database.execute(f"UPDATE {table} SET {column} = ? WHERE row = ?", (changed, row))


@pytest.mark.parametrize(
    ("secret", "kind"),
    [
        ("ghp_" + "Zq7" * 12, "token"),
        ("postgres://app:Zq7Zq7Zq7@db/shop", "password in a URL"),
        ("password=Zq7Zq7Zq7", "named secret"),
        ("-----BEGIN PRIVATE KEY-----\n" + "Zq7" * 20, "private key"),
    ],
    ids=lambda value: value[:8],
)
def test_secrets_are_found_in_history_and_scratch_and_never_printed(sayso, secret, kind):
    blank = "x" * len(secret)
    memory = sayso.add("deploy: by hand", "--project=blog", f"--body=with {blank}")
    sayso.add("deploy: by hand", "--project=blog", "--body=see the wiki")
    sayso.add("deploy: by CI", "--project=blog")
    output = sayso.json("run", "sh", "-c", f"printf %0{len(secret)}d 0 | tr 0 x")["id"]
    assert sayso.json("audit", "--secrets")["findings"] == []

    plant(sayso.store / "store.db", "events", "content", secret)
    plant(sayso.store / "scratch.db", "outputs", "text", secret)
    assert sayso.json("audit", "--secrets", status=1)["findings"] == [
        {"in": "memory", "id": memory, "place": "blog", "field": "body", "kind": kind},
        {"in": "scratch", "id": output, "place": "outputs", "field": "text", "kind": kind},
    ]
    shown = sayso.run("audit", "--secrets", status=1).stdout
    assert "Zq7" not in shown
    assert all(part in shown for part in (memory[:8], kind, "sayso purge"))

    sayso.run("purge", "--all-projects", "--query=-", "--yes", stdin=secret)
    sayso.run("audit", "--secrets")
    assert sayso.files_holding("Zq7") == []


def test_what_todays_masking_has_stored_is_no_find(sayso):
    token = "ghp_" + "Zq7" * 12
    sayso.add(f"CI uses {token} and password=Zq7Zq7Zq7")
    session = Session(sayso)
    session.turn(f"is {token} right?", f"Yes, set TOKEN={token} first.")
    session.fail(f"curl -H 'Authorization: Bearer {token}' api", f"bad token {token}")
    sayso.run("run", "echo", token)
    sayso.run("audit", "--secrets")


def test_personal_data_counts_once_the_user_masks_it(sayso):
    sayso.add("the sandbox takes the card 4111 1111 1111 1111")
    sayso.run("audit", "--secrets")
    reply = sayso.json("audit", "--secrets", env={"SAYSO_MASK_PERSONAL_DATA": "true"}, status=1)
    assert [each["kind"] for each in reply["findings"]] == ["personal data"]
