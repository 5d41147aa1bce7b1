"""Search and the gate with the default model, to which their weights are fitted."""

import json

import pytest

from harness import DEFAULT_MODEL

RULE = "we use pnpm, never npm"
DATABASE = "The database is Postgres 15, hosted in Frankfurt"
NOTES = [
    RULE,
    DATABASE,
    "Deploys go out on Tuesday mornings, after the smoke tests",
    "Prices are stored in cents, never as floats",
    "parseHTTPHeader rejects folded lines",
    "Malformed request headers make the HTTP parser fail",
    "Ödemeler her gece mutabakat için bankaya gönderilir",
    "缓存每小时清空一次",
    "Tax rules live in src/billing/vat_rates.ts",
    "Invoices and sales tax are handled by the finance team",
    "Screenshots for the docs are taken in dark mode",
    "Never force-push to the main branch",
]


def save(sayso, texts):
    path = sayso.home / "notes.jsonl"
    rows = [json.dumps({"type": "claim", "by": "user", "text": text}) for text in texts]
    path.write_text("\n".join(rows))
    sayso.run("import", "--trusted", "--yes", path)


def found(sayso, query):
    return [result["text"] for result in sayso.json("search", "--", query)["results"]]


def pushed(sayso, prompt):
    reply = sayso.json("context", f"--prompt={prompt}")
    assert reply["mode"] == "hybrid"
    return [item["text"] for item in reply["items"]]


@pytest.fixture
def hybrid(sayso):
    sayso.use_model(DEFAULT_MODEL)
    return sayso


@pytest.mark.parametrize("size", [1, 3, len(NOTES)])
def test_the_gate_in_a_small_store(hybrid, size):
    save(hybrid, NOTES[:size])
    assert pushed(hybrid, "install lodash with npm") == [RULE]
    for prompt in ("what is the capital of France", "thanks!", "write a haiku about autumn"):
        assert pushed(hybrid, prompt) == []


def test_meaning_finds_what_shares_no_word(hybrid):
    save(hybrid, NOTES)
    assert found(hybrid, "which SQL server do we run")[0] == DATABASE
    assert found(hybrid, "how often is the cache cleared")[0] == "缓存每小时清空一次"


def test_the_very_word_comes_first(hybrid):
    save(hybrid, NOTES)
    for word in ("parseHTTPHeader", "mutabakat", "缓存", "vat_rates", "billing"):
        assert word in found(hybrid, word)[0]


def test_nothing_is_found_when_nothing_matches(hybrid):
    save(hybrid, NOTES)
    for query in ("zxqvbn", "banana bread recipe", "what is the capital of France"):
        assert found(hybrid, query) == []


def test_a_memory_without_a_vector_is_still_found_and_pushed(sayso):
    save(sayso, [RULE])
    sayso.use_model(DEFAULT_MODEL)
    assert found(sayso, "pnpm") == [RULE]
    assert pushed(sayso, "install lodash with npm") == [RULE]


def test_a_global_claim_does_not_speak_for_the_projects_own(sayso):
    own = "indent source files with four spaces"
    sayso.run("add", "--yes", own)
    sayso.run("add", "--yes", "--global", "indent source files with two spaces")
    items = sayso.json("context", "--prompt=how do we indent source files?")["items"]
    assert [item["text"] for item in items] == [own]


def test_of_two_wordings_only_the_newer_is_pushed(hybrid):
    newer = "API requests time out after 45 seconds"
    save(hybrid, [*NOTES, "API requests time out after 30 seconds"])
    save(hybrid, [newer])
    assert pushed(hybrid, "when do API requests time out?") == [newer]
