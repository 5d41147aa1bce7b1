"""Claims about files, as those files change in real working trees."""

import json
import os
import subprocess

import pytest

from mcp_client import converse

CLAIM = "Totals are rounded by roundTotal in src/cart.ts"
CART = "export function roundTotal(cents) { return cents }\n"
GONE = ["src/cart.ts is gone"]
LEFT = ["src/cart.ts no longer has roundTotal"]


def git(sayso, *arguments, cwd=None):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments]
    subprocess.run(
        command, cwd=cwd or sayso.project, env=sayso.env, check=True, capture_output=True
    )


def make_repository(sayso, folder):
    (folder / "src").mkdir(parents=True)
    (folder / "src/cart.ts").write_text(CART)
    git(sayso, "init", cwd=folder)
    git(sayso, "add", ".", cwd=folder)
    git(sayso, "commit", "-m", f"Start {folder.name}", cwd=folder)
    return folder / "src/cart.ts"


@pytest.fixture
def cart(sayso):
    return make_repository(sayso, sayso.project)


def stale(sayso, memory, **options):
    return sayso.json("get", memory, **options)["stale"]


def test_an_edit_is_not_stale_but_a_name_or_a_file_that_goes_is(sayso, cart):
    memory = sayso.add(CLAIM)
    cart.write_text("// Totals\r\n" + CART.replace("cents", "amount"))
    assert stale(sayso, memory) == []
    cart.write_text(CART.replace("roundTotal", "roundTotals"))
    assert stale(sayso, memory) == LEFT
    cart.unlink()
    assert stale(sayso, memory) == GONE
    git(sayso, "checkout", ".")
    assert stale(sayso, memory) == []


def test_the_mark_is_wherever_the_claim_shows(sayso, cart):
    memory = sayso.add(CLAIM)
    cart.write_text("")
    mark = f"possibly stale: {LEFT[0]}"
    assert mark in sayso.run("list").stdout
    assert mark in sayso.run("search", "roundTotal").stdout
    assert mark in sayso.hook("SessionStart", source="startup")
    prompt = "how are totals rounded by roundTotal?"
    assert mark in sayso.hook("UserPromptSubmit", session="2", prompt=prompt)

    async def talk(_client, call):
        assert mark in await call("get", id=memory)

    converse(sayso, talk)


def test_each_worktree_has_its_own_answer(sayso, cart):
    memory = sayso.add(CLAIM)
    other = sayso.home / "feature"
    git(sayso, "worktree", "add", other)
    assert stale(sayso, memory, cwd=other) == []
    (other / "src/cart.ts").unlink()
    assert stale(sayso, memory, cwd=other / "src") == GONE
    assert stale(sayso, memory) == []


def test_another_projects_folder_has_no_say(sayso, cart):
    memory = sayso.add(CLAIM)
    everywhere = sayso.add(CLAIM, "--project", "global")
    elsewhere = make_repository(sayso, sayso.home / "blog")
    sayso.add("Posts are in Markdown", cwd=elsewhere.parent)
    elsewhere.unlink()
    cart.unlink()
    assert stale(sayso, memory, cwd=elsewhere.parent) == []
    assert stale(sayso, memory, cwd=sayso.home) == []
    assert stale(sayso, everywhere) == []


def test_a_named_project_is_judged_only_in_the_repository_where_the_file_was_seen(sayso, cart):
    sayso.env["SAYSO_PROJECT"] = "platform"
    memory = sayso.add(CLAIM)
    elsewhere = make_repository(sayso, sayso.home / "blog")
    elsewhere.unlink()
    assert stale(sayso, memory, cwd=elsewhere.parent) == []
    cart.unlink()
    assert stale(sayso, memory) == GONE


def test_outside_git_a_subfolder_gives_the_same_answer(sayso):
    (sayso.project / "src").mkdir()
    cart = sayso.project / "src/cart.ts"
    cart.write_text(CART)
    memory = sayso.add(CLAIM)
    assert stale(sayso, memory, cwd=cart.parent) == []
    cart.unlink()
    assert stale(sayso, memory, cwd=cart.parent) == GONE


def test_what_was_never_seen_is_not_stale(sayso, cart):
    planned = sayso.add("Taxes will be in src/tax.ts", "--file", "src/tax.ts")
    absent = sayso.add("Never call legacyRound in src/cart.ts")
    assert stale(sayso, planned) == stale(sayso, absent) == []


def test_a_listed_file_counts_and_so_does_one_named_from_a_subfolder(sayso, cart):
    listed = sayso.add("roundTotal works in cents", "--file", "src/cart.ts")
    nearby = sayso.add("cart.ts has no imports", cwd=cart.parent)
    cart.unlink()
    assert stale(sayso, listed) == stale(sayso, nearby) == GONE


@pytest.mark.parametrize("again", ["add", "confirm"])
def test_saying_it_again_refreshes_it(sayso, cart, again):
    memory = sayso.json("add", "roundTotal works in cents", "--file", "src/cart.ts")["id"]
    cart.write_text("")
    assert stale(sayso, memory) == LEFT
    sayso.run(again, "--yes", memory if again == "confirm" else "roundTotal works in cents")
    assert stale(sayso, memory) == []
    cart.unlink()
    assert stale(sayso, memory) == GONE


def test_an_agent_cannot_clear_or_set_the_mark_on_a_users_claim(sayso, cart):
    marked = sayso.add(CLAIM)
    sound = sayso.add("Deploy on Tuesdays")
    sayso.run("add", "Deploy on Tuesdays", "--file", "src/cart.ts")
    cart.unlink()
    sayso.run("add", CLAIM)
    assert stale(sayso, marked) == GONE
    assert stale(sayso, sound) == []


def test_a_directive_in_a_prompt_is_watched_too(sayso, cart):
    sayso.hook("UserPromptSubmit", prompt=f"Remember that {CLAIM}")
    cart.unlink()
    assert [claim["stale"] for claim in sayso.json("list")["results"]] == [GONE]


def test_a_file_that_git_ignores_is_not_watched(sayso, cart):
    (sayso.project / ".gitignore").write_text(".env\n")
    (sayso.project / ".env").write_text("API_URL=x\n")
    memory = sayso.add("API_URL is set in .env")
    (sayso.project / ".env").unlink()
    assert stale(sayso, memory) == []


def test_a_denied_file_is_looked_at_neither_then_nor_later(sayso, cart):
    deny = {"SAYSO_DENY": "*.ts"}
    unseen = sayso.add("src/cart.ts has no imports", env=deny)
    seen = sayso.add(CLAIM)
    cart.unlink()
    assert stale(sayso, unseen) == stale(sayso, seen, env=deny) == []
    assert stale(sayso, seen) == GONE


def test_no_path_leads_out_of_the_checkout(sayso, cart):
    outside = sayso.home / "outside.ts"
    outside.write_text(CART)
    (sayso.project / "link.ts").symlink_to(outside)
    memories = [sayso.add(CLAIM), sayso.add(f"roundTotal is in link.ts, ../outside.ts, {outside}")]
    outside.write_text("")
    cart.unlink()
    cart.symlink_to(outside)
    assert [stale(sayso, memory) for memory in memories] == [[], []]
    cart.unlink()
    cart.parent.rmdir()
    cart.parent.symlink_to(sayso.home)
    assert stale(sayso, memories[0]) == []


def test_a_pipe_or_a_huge_file_is_not_read(sayso, cart):
    os.mkfifo(sayso.project / "events.pipe")
    memory = sayso.add(f"{CLAIM} and sent to events.pipe")
    cart.write_text("")
    os.truncate(cart, 1 << 36)
    assert stale(sayso, memory) == []
    cart.unlink()
    os.mkfifo(cart)
    assert stale(sayso, memory) == GONE


def test_a_stale_claim_comes_later_on_the_card(sayso, cart):
    sayso.add("Invoices are sent on Mondays")
    sayso.add(CLAIM)

    def card():
        return [item["text"] for item in sayso.json("context")["items"]]

    before = card()
    cart.unlink()
    assert before[0] == CLAIM
    assert card() == before[::-1]


def test_the_facts_of_init_are_watched_until_it_is_run_again(sayso, cart):
    def declare(**scripts):
        manifest = {"scripts": scripts, "dependencies": {"express": "4"}}
        (sayso.project / "package.json").write_text(json.dumps(manifest))

    def doubts():
        return {doubt for claim in sayso.json("list")["results"] for doubt in claim["stale"]}

    declare(build="tsc", lint="eslint")
    sayso.run("init", "--yes")
    assert doubts() == set()
    declare(build="tsc")
    assert doubts() == {"package.json no longer has lint"}
    sayso.run("init", "--yes")
    assert doubts() == set()
