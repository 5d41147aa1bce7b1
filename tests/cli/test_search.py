"""Search and context through the command line."""

import pytest

TEXTS = {
    "订单数据库使用主从复制": ["数据库", "订单", "复制"],
    "決済はStripeのウェブフックで確認する": ["決済", "ウェブフック", "stripe"],
    "Şifreler İstanbul veritabanında saklanır": ["veritabanı", "istanbul", "ŞİFRE", "sifreler"],
    "call retry_with_backoff on failure": ["backoff", "retry_with_backoff"],
    "useShoppingCart holds the totals": ["shopping", "cart", "useShoppingCart"],
    "routes live in apps/web/src/router.ts": ["router.ts", "apps/web/src/router.ts", "web"],
}


@pytest.mark.parametrize("mode", ["keyword", "hybrid"])
def test_words_are_found_in_any_script_and_inside_names(sayso, mode):
    if mode == "hybrid":
        sayso.use_model()
    sayso.load([{"text": text} for text in TEXTS])
    assert sayso.json("search", "cart")["mode"] == mode
    for text, queries in TEXTS.items():
        for query in queries:
            assert sayso.texts("search", query)[:1] == [text], query


def test_meaning_is_found_with_a_model_and_its_absence_is_said(sayso):
    sayso.add("customers pay with a credit card")
    missed = sayso.run("search", "payment method")
    assert missed.stdout == ""
    assert "sayso model fetch" in missed.stderr

    sayso.use_model()
    assert sayso.json("status")["model"]["backlog"] == 1
    sayso.run("upkeep")
    assert sayso.texts("search", "payment method") == ["customers pay with a credit card"]


@pytest.mark.parametrize("query", ['"', "a AND", "NEAR(", "*", "terms:x", "'; DROP TABLE x", ""])
def test_a_query_is_never_syntax(sayso, query):
    sayso.add("we use pnpm")
    assert sayso.texts("search", "--", query) == []


def test_explain_says_why_each_memory_was_or_was_not_chosen(sayso):
    sayso.add("queue: RabbitMQ")
    sayso.add("queue: SQS")
    sayso.add("the queue is drained before each deploy to production")
    explained = sayso.json("search", "--explain", "--limit=1", "queue")["explain"]
    assert sorted((each["chosen"], each["reason"]) for each in explained) == [
        (False, "it ranks 2, past the limit"),
        (False, "its status is superseded"),
        (True, "it ranks 1"),
    ]
    card = sayso.json("context", "--explain", env={"SAYSO_CARD_TOKENS": "0"})
    assert {each["reason"] for each in card["explain"]} == {"the budget was spent"}


def test_a_new_rule_is_on_the_card_among_ten_thousand(sayso):
    rows = [
        {"text": f"module {n} keeps its own log", "kind": "convention", "by": "user"}
        for n in range(10_000)
    ]
    sayso.load([row | {"at": "2026-01-01"} for row in rows], "--trusted", "--yes")
    sayso.add("never push to main", "--kind=convention")
    card = sayso.json("context")
    assert card["items"][0]["text"] == "never push to main"
    assert card["tokens"] <= 600
    assert f"{10_001 - len(card['items'])} more are saved" in card["text"]
