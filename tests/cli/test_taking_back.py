"""forget by text, retract and purge."""

import json
import sqlite3
from contextlib import closing

import pytest

from session import Session, claims, counts
from terminal import on_a_terminal

CLAUDE = {"CLAUDECODE": "1"}
CODEX = {"CODEX_THREAD_ID": "thread-1"}


def say(sayso, text, *flags, agent=CLAUDE):
    return sayso.json("add", *flags, "--", text, env=agent)["id"]


def status(sayso, memory):
    return sayso.json("get", memory)["status"]


def events(sayso):
    return sayso.json("verify")["events"]


def ids(memories):
    return [memory["id"] for memory in memories]


def test_forget_takes_words_that_one_claim_has(sayso):
    deploys = sayso.add("we deploy on Fridays")
    sayso.add("invoices are sent on Fridays")
    assert sayso.json("forget", "--dry-run", "Deploying", "fridays")["id"] == deploys
    assert "add --yes" in sayso.run("forget", "deploy on Fridays", status=1).stderr
    asked = on_a_terminal(sayso, "forget", "deploy on Fridays", typed="n\n")
    assert asked.index("we deploy on Fridays") < asked.index("Forget this?")
    assert status(sayso, deploys) == "current"

    assert sayso.json("forget", "--yes", "deploy on Fridays")["status"] == "forgotten"
    assert sayso.texts("list") == ["invoices are sent on Fridays"]


def test_forget_prefers_the_claim_with_just_that_text(sayso):
    short = sayso.add("logs are JSON")
    sayso.add("audit logs are JSON with a signature")
    assert sayso.json("forget", "--yes", "Logs are JSON.")["id"] == short


@pytest.mark.parametrize("text", ["on Fridays", "we never deploy on Fridays", "shipping day"])
def test_an_unclear_match_changes_nothing(sayso_with_model, text):
    sayso = sayso_with_model
    deploys = sayso.add("we deploy on Fridays")
    sayso.add("invoices are shipped on Fridays")
    before = events(sayso)
    reply = sayso.json("forget", "--yes", text, status=1)
    assert reply["candidates"]
    assert "nothing was changed" in reply["error"]["message"]
    assert events(sayso) == before
    assert deploys[:8] in sayso.run("forget", "--yes", "on Fridays", status=1).stdout


def test_an_id_that_matches_nothing_is_never_taken_for_a_text(sayso):
    sayso.add("the outage began with commit deadbeef, see #412")
    for typed in ("deadbeef", "#412", ""):
        assert "no memory has the id" in sayso.run("forget", "--yes", typed, status=1).stderr


def test_an_agent_cannot_forget_a_users_claim_by_its_text(sayso):
    sayso.add("we deploy on Fridays")
    refusal = sayso.run("forget", "--yes", "deploy on Fridays", env=CLAUDE, status=1)
    assert "only a user" in refusal.stderr


def test_a_retraction_is_as_if_it_had_never_been_said(sayso):
    old = say(sayso, "queue: RabbitMQ", "--source=adr-12")
    new = say(sayso, "queue: SQS", "--source=adr-1, second draft")
    shared = say(sayso, "invoices are in euros", "--source=ADR-1")
    say(sayso, "invoices are in euros", agent=CODEX)
    before = events(sayso)

    preview = sayso.json("retract", "--source=adr-1", "--dry-run", "--yes")
    assert {each["id"]: each["status"] for each in preview["direct"]} == {
        new: "retracted",
        shared: "current",
    }
    assert ids(preview["revived"]) == [old]
    assert events(sayso) == before

    done = sayso.json("retract", "--source=adr-1", "--yes")
    assert done | {"retraction": None, "dry_run": True} == preview
    sayso.run("rebuild")
    assert sorted(sayso.texts("list")) == ["invoices are in euros", "queue: RabbitMQ"]
    assert "SQS" not in sayso.run("get", new, env=CLAUDE).stdout
    assert sayso.json("retract", "--source=adr-1", "--yes")["attestations"] == 0

    undone = sayso.json("retract", "--undo", done["retraction"], "--yes")
    assert ids(undone["displaced"]) == [old]
    assert sorted(sayso.texts("list")) == ["invoices are in euros", "queue: SQS"]
    assert len(sayso.json("get", shared)["attestations"]) == 2
    sayso.run("retract", "--undo", done["retraction"], "--yes", status=1)


def test_what_rests_on_it_falls_too_but_the_users_own_word_stays(sayso):
    basis = say(sayso, "the vendor caps uploads at 5 MB", "--source=wiki")
    second = say(sayso, "images are resized first", f"--rests-on={basis}", agent=CODEX)
    third = say(sayso, "resizing needs a worker", f"--rests-on={second}", agent=CODEX)
    twice = say(sayso, "videos are refused", f"--rests-on={basis}", agent=CODEX)
    say(sayso, "videos are refused")
    own = sayso.add("the form warns of large files", f"--rests-on={basis}")
    beyond = say(sayso, "the warning is translated", f"--rests-on={own}", agent=CODEX)

    done = sayso.json("retract", "--source=wiki", "--yes")
    assert {each["id"]: each["status"] for each in done["derived"]} == {
        second: "retracted",
        third: "retracted",
        twice: "current",
    }
    assert ids(done["spared"]) == [own]
    assert set(ids(sayso.json("list")["results"])) == {twice, own, beyond}
    sayso.run("retract", "--undo=last", "--yes")
    assert len(sayso.texts("list")) == 6


def test_a_retraction_withdraws_proposals_and_its_undoing_keeps_a_demotion(sayso):
    claim = say(sayso, "the cache holds ten minutes")
    sayso.run("propose", "demote", claim, "--yes")
    other = say(sayso, "the mailer retries twice", agent=CODEX)
    sayso.run("propose", "confirm", other, env=CLAUDE)
    assert "confirm" in sayso.run("review").stdout

    sayso.run("retract", "--agent=claude", "--yes")
    assert "confirm #" not in sayso.run("review").stdout
    sayso.run("retract", "--undo=last", "--yes")
    assert sayso.json("get", claim)["author"] == "agent claude, demoted"


def test_undoing_one_retraction_leaves_the_others(sayso):
    first = say(sayso, "the cache holds ten minutes", "--source=wiki")
    second = say(sayso, "the mailer retries twice")
    sayso.run("retract", "--source=wiki", "--yes")
    sayso.run("retract", "--agent=Claude Code", "--yes")
    sayso.run("retract", "--undo=last", "--yes")
    assert (status(sayso, first), status(sayso, second)) == ("retracted", "current")
    sayso.run("retract", "--undo=last", "--yes")
    assert status(sayso, first) == "current"


def test_a_retraction_keeps_to_its_dates_and_its_project(sayso):
    rows = [
        {"text": "the cache holds ten minutes", "at": "2026-01-10"},
        {"text": "the mailer retries twice", "at": "2026-02-10"},
        {"text": "posts are in Markdown", "at": "2026-02-10", "project": "blog"},
    ]
    rows = [row | {"source": "wiki"} for row in rows]
    sayso.load(rows)
    sayso.run("retract", "--source=wiki", "--since=February 2026", "--yes")
    sayso.load(rows)
    left = sayso.texts("list", "--all-projects")
    assert left == ["posts are in Markdown", "the cache holds ten minutes"]
    sayso.run("retract", "--source=import", "--all-projects", "--yes")
    assert sayso.texts("list", "--all-projects") == []


def test_a_retracted_session_is_not_brought_back_by_its_transcript(sayso):
    session, other = Session(sayso), Session(sayso)
    session.turn("Remember that the vault is behind the painting", "Noted.")
    session.edit("src/cart.ts")
    session.turn("why is the cart total wrong?", "The cart rounds each line before it sums them.")
    other.turn("Remember that invoices are in euros", "Very well.")
    assert sayso.json("list", "--kind=session")["results"]

    sayso.run("retract", "--session", session.id[:8], "--yes")
    session.record("user", "and the cart's tax?")
    sayso.run("ingest")
    assert sayso.texts("list", "--session", session.id) == []
    session.edit("src/mail.ts")
    session.turn("now look at the mailer", "It retries twice.")
    assert "cart" not in "".join(sayso.texts("list"))
    session.fork()
    sayso.run("ingest")
    assert claims(sayso) == ["invoices are in euros"]


def test_init_does_not_bring_back_what_was_retracted(sayso):
    (sayso.project / "package.json").write_text('{"scripts": {"test": "vitest"}}')
    sayso.run("init", "--yes")
    assert sayso.texts("list")
    sayso.run("retract", "--source=repository", "--yes")
    sayso.run("init", "--yes")
    assert sayso.texts("list") == []


def test_an_agents_name_does_not_reach_what_the_user_typed(sayso):
    Session(sayso).turn("Remember that invoices are in euros", "Noted.")
    say(sayso, "the mailer retries twice")
    say(sayso, "the cache holds ten minutes", agent=CODEX)
    sayso.run("retract", "--agent=claude", "--yes")
    assert sorted(claims(sayso)) == ["invoices are in euros", "the cache holds ten minutes"]


def test_retract_refuses_what_could_take_too_much(sayso):
    for session in ("run-1", "run-10", "run-11"):
        talk = Session(sayso)
        talk.id = session
        talk.prompt(f"Remember that {session} has a log of its own")
    before = events(sayso)
    for flags in ([], ["--since=today"], ["--agent=claude", "--source="], ["--session=run"]):
        sayso.run("retract", "--yes", *flags, status=2)
    refusal = sayso.run("retract", "--yes", "--agent=codex", env=CLAUDE, status=1)
    assert "only a user" in refusal.stderr
    assert "nothing was changed" in on_a_terminal(sayso, "retract", "--session=run-1", typed="\n")
    assert events(sayso) == before
    assert sayso.json("retract", "--yes", "--session=run-1")["attestations"] == 1


def test_purge_lists_other_versions_and_takes_them_when_asked(sayso):
    first = sayso.add("door code: heron")
    second = sayso.add("door code: zebrafinch")
    quoting = sayso.add("door code: zebrafinch until May")
    last = sayso.add("door code: ask at the desk")
    preview = sayso.json("purge", "--dry-run", "--yes", second)
    assert [(each["id"], each["reach"]) for each in preview["memories"]] == [
        (second, "named"),
        (quoting, "version"),
    ]
    assert set(preview["other_versions"]) == {first, last}
    assert (preview["erased"], status(sayso, second)) == (0, "superseded")

    done = sayso.run("purge", "--yes", "--json", second).stdout
    assert (json.loads(done)["id"], json.loads(done)["erased"]) == (second, 2)
    assert "zebrafinch" not in done
    assert sayso.files_holding("zebrafinch") == []
    assert sayso.texts("list") == ["door code: ask at the desk"]

    assert sayso.json("purge", "--yes", "--versions", last)["erased"] == 2
    assert sayso.files_holding("heron") == []


def test_purge_takes_the_proposals_that_would_give_it_away(sayso):
    sayso.load(
        [
            {"text": "orders are in one table", "entities": ["Postgres", "PG", "Buyer"]},
            {"text": "the deal closes in May", "entities": ["Zebrafinch", "Postgres"]},
        ]
    )
    memory = sayso.json("search", "deal")["results"][0]["id"]
    sayso.run("propose", "confirm", memory, "--because=pangolin told me", env=CODEX)
    sayso.run("graph", "merge", "Buyer", "Zebrafinch", env=CODEX)
    sayso.run("graph", "merge", "Postgres", "PG", env=CODEX)

    done = sayso.json("purge", "--yes", memory)
    assert [each["reach"] for each in done["memories"]] == ["named", "proposal", "proposal"]
    assert sayso.files_holding("zebrafinch") == sayso.files_holding("pangolin") == []
    assert "merge PG into Postgres" in sayso.run("proposals").stdout


def test_purge_by_id_names_the_claims_that_still_have_the_text(sayso):
    memory = sayso.add("the codename is heron")
    others = {
        sayso.add("press was told that the codename is heron"),
        sayso.add("the codename is heron", "--project=blog"),
    }
    assert set(sayso.json("purge", "--yes", memory)["still_holding"]) == others


def test_purge_by_query_is_literal_and_looks_in_every_field(sayso_with_model):
    sayso = sayso_with_model
    sayso.add("the admin is Ödön Varga")
    sayso.add("billing has one owner", "--body=ask ÖDÖN\nvarga")
    sayso.add("refunds need a second signature", "--tag=ödön varga")
    say(sayso, "the mailer retries twice", "--source=call with Ödön Varga")
    sayso.run("retract", "--agent=claude", "--yes")
    sayso.add("exports run at night", "--body=set up by Ödön Varga")
    sayso.add("exports run at night", "--body=at two")
    sayso.load([{"type": "passage", "text": "Ship it.", "speaker": "Ödön Varga"}])
    near = ["Varga, Ödön", "the administrator is Ödön Vargo"]
    for text in near:
        sayso.add(text)
    elsewhere = sayso.add("Ödön Varga writes the posts", "--project=blog")

    done = sayso.json("purge", "--yes", "--query=-", stdin="\ufeffödön varga\r\n")
    fields = sorted(each["field"] for each in done["memories"])
    assert fields == ["body", "body", "source", "speaker", "tag", "text"]
    assert done["still_holding"] == [elsewhere]
    assert sorted(sayso.texts("list", "--history")) == near

    sayso.run("purge", "--yes", "--all-projects", "--query=Ödön Varga")
    assert sayso.files_holding("n varga") == []
    assert "purged" in sayso.run("add", "the admin is Ödön Varga", status=1).stderr
    sayso.run("verify")


def test_a_query_keeps_its_full_stop_and_is_no_pattern(sayso):
    sayso.add("the API is at v12")
    for query in ("v1.", "v1_", "v1%", "v.*"):
        assert sayso.json("purge", "--yes", "--query", query)["erased"] == 0


def test_purge_reaches_scratch_data_the_spool_and_the_logs(sayso):
    sayso.add("we use pnpm")
    session = Session(sayso)
    session.prompt("why does Zebrafinch not open the door?")
    sayso.run("run", "echo", "ZEBRAFINCH")
    kept = sayso.json("run", "echo", "heron")["id"]
    (sayso.store / "spool").mkdir(exist_ok=True)
    for name in ("spool/1.bad", "debug.log", "faults.log"):
        (sayso.store / name).write_bytes(b"\xff\x00 zebrafinch\n")
    (sayso.store / "spool/2.bad").write_text("heron")

    assert sayso.json("purge", "--yes", "--query=zebrafinch")["erased"] == 0
    session.reply("It is the wrong word.")
    assert sayso.files_holding("zebrafinch") == []
    assert "heron" in sayso.run("out", kept).stdout
    assert (sayso.store / "spool/2.bad").exists()


def test_purge_lists_what_it_cannot_reach(sayso):
    speaker, reader, bystander = Session(sayso), Session(sayso), Session(sayso)
    bystander.turn("what does the mailer do?")
    speaker.turn("Remember that the vault is behind the painting", "Noted.")
    assert "painting" in reader.start()
    damaged = sayso.store / "damaged-2026-03-01-1"
    damaged.mkdir()

    shown = sayso.run("purge", "--yes", "--dry-run", "--query=painting").stdout
    assert f"claude {reader.id} was shown it: {reader.transcript}" in shown
    beyond = sayso.json("purge", "--yes", "--query=painting")["out_of_reach"]
    assert {
        each["session"]: (each["said"], each["shown"], each["transcript"])
        for each in beyond["sessions"]
    } == {
        speaker.id: (True, False, str(speaker.transcript)),
        reader.id: (False, True, str(reader.transcript)),
    }
    assert beyond["store_copies"] == [str(damaged)]

    reader.compact("## Rules\nAs sayso said, the vault is behind the painting.")
    sayso.run("ingest")
    assert sayso.files_holding("painting") == []


def test_purge_of_a_project_leaves_the_others_and_global(sayso):
    sayso.add("posts are in Markdown", "--project=blog")
    sayso.add("answer briefly", "--global")
    rows = [{"text": f"zebrafinch module {n} keeps its own log"} for n in range(300)]
    sayso.load(rows)
    session = Session(sayso)
    session.turn("where does zebrafinch live?", "The zebrafinch lives in src/birds.")
    session.prompt("and what does a zebrafinch eat?")
    sayso.run("run", "echo", "zebrafinch")

    with closing(sqlite3.connect(sayso.store / "store.db")) as bystander:
        bystander.execute("SELECT * FROM stamp").fetchall()
        done = sayso.json("purge", "--yes", "--everything", "--project=shop")
        assert sayso.files_holding("zebrafinch") == []
    assert done["erased"] > 300
    assert done["out_of_reach"]["permanent_records"] > 0
    sayso.run("ingest")
    assert sayso.load(rows)["purged"] == 300
    assert counts(sayso) == (2, 0)
    sayso.run("verify")


def test_purge_refuses_what_could_take_too_much(sayso):
    memory = sayso.add("we use pnpm")
    for flags in (
        [],
        ["--project=shop"],
        ["--everything"],
        ["--query="],
        ["--query= e "],
        ["--query=pnpm", memory],
    ):
        sayso.run("purge", "--yes", *flags, status=2)
    for flags in (["--query=pnpm", "--dry-run"], ["--everything", "--project=shop"]):
        assert "only a user" in sayso.run("purge", "--yes", *flags, env=CLAUDE, status=1).stderr
    assert sayso.texts("list") == ["we use pnpm"]
