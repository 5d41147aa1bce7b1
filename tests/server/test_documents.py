"""Adding, changing, listing and deleting documents."""

import pytest

PARAGRAPHS = [f"# Part {n}\n\n" + f"The valve number {n} is checked daily. " * 20 for n in range(6)]
MANUAL = "\n\n".join(paragraph.strip() for paragraph in PARAGRAPHS)


def chunk_ids(server, document):
    return [chunk["id"] for chunk in server.get(f"/v3/documents/{document}/chunks")["chunks"]]


def listed(server, **body):
    return server.post("/v3/documents/list", body)["memories"]


def test_a_document_comes_back_whole_in_both_dialects(server):
    metadata = {"pages": 3, "ratio": 0.5, "final": True, "tags": ["a"], "by": "plant"}
    document = server.add("plant", MANUAL, id="manual", metadata=metadata)
    found = server.get("/ns/plant/document/manual?include=chunks")
    assert (found["id"], found["title"], found["content"]) == (document, "Part 0", MANUAL)
    assert found["metadata"] == metadata
    assert [chunk["position"] for chunk in found["chunks"]] == list(range(len(found["chunks"])))
    assert len(found["chunks"]) > 1
    legacy = server.get("/v3/documents/manual")
    assert (legacy["content"], legacy["containerTags"]) == (MANUAL, ["plant"])
    assert "valve number 4" in server.search("plant", "valve number 4")[0]


def test_a_retried_write_adds_nothing(server):
    bodies = [{"content": "The gate code is on the fridge."}, {"content": "one", "id": "named"}]
    ids = [server.add("home", **body) for body in bodies]
    events = server.sayso.json("status")["store"]["events"]
    assert [server.add("home", **body) for body in bodies] == ids
    assert server.sayso.json("status")["store"]["events"] == events
    assert server.add("home", **bodies[0], metadata={"copy": 2}) not in ids


def test_writing_again_under_an_id_extends_grows_or_edits(server):
    document = server.add("log", "Monday: rain.", id="diary")
    both = "Monday: rain.\n\nTuesday: sun."
    grown = both + "\nWednesday: fog.\nThursday: snow."
    edited = grown.replace("rain", "hail")
    for sent, expected in [("Tuesday: sun.", both)] * 2 + [(grown, grown), (edited, edited)]:
        assert server.add("log", sent, id="diary") == document
        assert server.settled(document)["content"] == expected
    assert server.search("log", "rain") == []


def test_settings_that_open_with_a_user_are_no_conversation(server):
    assert server.settled(server.add("a", "user: root\nport: 22"))["content"][:10] == "user: root"
    refused = server.post("/ns/a/document", {"content": "User: a\n" * 10_001}, status=400)
    assert "10000 turns" in refused["error"]


def test_an_edit_keeps_the_chunks_that_it_does_not_touch(server):
    document = server.add("plant", MANUAL, id="manual")
    before = chunk_ids(server, document)
    edited = MANUAL.replace("number 5 is checked daily", "number 5 is checked weekly")
    server.call("PATCH", "/ns/plant/document/manual", {"content": edited})
    assert server.settled(document)["content"] == edited
    assert len(set(before) - set(chunk_ids(server, document))) == 1


def test_a_change_of_metadata_reaches_chunks_and_facts(server):
    document = server.add("ana", "I live in Lisbon.", metadata={"state": "draft", "by": "app"})
    before = chunk_ids(server, document)
    server.call("PATCH", f"/ns/ana/document/{document}", {"metadata": {"state": "final"}})
    assert server.settled(document)["metadata"] == {"state": "final", "by": "app"}
    assert chunk_ids(server, document) == before
    final = {"field": "state", "operator": "eq", "value": "final"}
    assert server.memories("ana", filter=final) == ["User lives in Lisbon"]
    assert server.search("ana", "Lisbon", filter=final | {"value": "draft"}) == []


def test_a_batch_goes_on_past_a_bad_item(server):
    items = [{"content": " ", "id": "blank"}, {"content": "kept"}]
    reply = server.post("/ns/a/document/batch", {"documents": items})
    assert (reply["count"], reply["failed"]) == (1, 1)
    assert (reply["results"][1]["id"], reply["results"][1]["status"]) == ("blank", "error")

    items = ["plain", {"content": "own tag", "containerTags": ["c"]}, ""]
    reply = server.post("/v3/documents/batch", {"documents": items, "containerTag": "b"})
    assert (reply["success"], reply["failed"]) == (2, 1)
    assert [server.settled(one["id"])["containerTags"] for one in reply["results"][:2]] == [
        ["b"],
        ["c"],
    ]


def test_a_document_with_several_tags_is_in_each_and_counts_once(server):
    def add(user):
        body = {"content": f"notes of {user}", "customId": "notes", "containerTags": [user, "all"]}
        return server.post("/v3/documents", body)["id"]

    first, second = add("zoe"), add("ana")
    assert first != second
    assert add("zoe") == first
    assert [one["containerTags"] for one in listed(server, containerTags=["all", "zoe"])] == [
        ["zoe", "all"]
    ]
    assert len(listed(server)) == len(listed(server, containerTags=["all"])) == 2
    assert server.get("/ns/ana/document/notes")["id"] == second
    server.get("/v3/documents/notes", status=409)
    body = {"q": "notes", "containerTags": ["zoe", "all"]}
    assert [one["documentId"] for one in server.post("/v3/search", body)["results"]] == [first]
    hybrid = server.post("/v4/search", body | {"searchMode": "documents", "threshold": 0})
    assert hybrid["total"] == 2

    server.add("zoe", "and more", id="notes")
    assert server.get(f"/ns/all/document/{first}")["content"] == "notes of zoe\n\nand more"
    refused = {"content": "lost", "containerTags": ["global"]}
    server.call("PATCH", f"/v3/documents/{first}", refused, status=400)
    assert server.settled(first)["content"] == "notes of zoe\n\nand more"
    server.call("PATCH", f"/v3/documents/{first}", {"containerTags": ["zoe", "old"]})
    assert sorted(server.settled(first)["containerTags"]) == ["old", "zoe"]
    server.call("DELETE", f"/v3/documents/{first}", status=204)
    assert [one["id"] for one in listed(server)] == [second]


def test_pages_and_cursors_miss_and_repeat_nothing(server):
    ids = [server.add("many", f"entry {n}", taskType="superrag") for n in range(7)]
    page = server.post("/ns/many/list/documents?limit=3&page=3&order=asc")
    assert [one["id"] for one in page["documents"]] == ids[6:]
    assert (page["pagination"]["totalPages"], page["pagination"]["hasMore"]) == (3, False)
    assert [one["id"] for one in listed(server, page="2", limit="3")] == ids[3:0:-1]

    seen, cursor = [], ""
    while cursor is not None:
        page = server.post(f"/ns/many/list/chunks?limit=3&cursor={cursor}")
        seen += [chunk["documentId"] for chunk in page["chunks"]]
        cursor = page["pagination"]["nextCursor"]
        server.add("many", f"added after {len(seen)}", taskType="superrag")
    assert seen == ids[::-1]
    server.post("/ns/many/list/chunks?cursor=nonsense", status=400)


@pytest.mark.parametrize(
    ("v5", "legacy", "expected"),
    [
        (("year", "gte", 2025), {"filterType": "numeric", "numericOperator": ">="}, "bc"),
        (("year", "eq", 2024), {}, "a"),
        (("kind", "neq", "memo"), {"negate": "true"}, "bc"),
        (("kind", "contains", "port"), {"filterType": "string_contains"}, "b"),
        (("tags", "arrayContains", "x"), {"filterType": "array_contains"}, "ab"),
    ],
)
def test_both_grammars_filter_lists_and_searches(server, v5, legacy, expected):
    for name, metadata in {
        "a": {"year": 2024, "kind": "memo", "tags": ["x"]},
        "b": {"year": 2025, "kind": "report", "tags": ["x", "y"]},
        "c": {"year": 2026},
    }.items():
        server.add("f", f"pump {name}", metadata=metadata, taskType="superrag")
    field, operator, value = v5
    condition = {"field": field, "operator": operator, "value": value}
    found = server.search("f", "pump", filter={"operator": "or", "operands": [condition]})
    assert sorted(found) == [f"pump {name}" for name in expected]
    filters = {"AND": [{"OR": [{"key": field, "value": str(value), **legacy}]}]}
    assert sorted(one["title"] for one in listed(server, filters=filters)) == sorted(found)


def test_paths_filter_and_delete(server):
    for path in ("/a/one.md", "/a/two.md", "/ab.md"):
        server.post("/v3/documents", {"content": "text", "filepath": path, "containerTag": "p"})
    assert len(listed(server, filepath="/a/")) == 2
    server.call("DELETE", "/v3/documents/bulk", {}, status=400)
    body = {"containerTags": ["p"], "filepath": "/a/"}
    assert server.call("DELETE", "/v3/documents/bulk", body)["deletedCount"] == 2
    assert [one["filepath"] for one in listed(server)] == ["/ab.md"]


def test_a_search_of_documents_can_bring_the_neighbours(server):
    server.add("plant", MANUAL.replace("number 3", "zeppelin"))
    body = {"q": "zeppelin", "containerTag": "plant", "chunkThreshold": 0.5}
    [result] = server.post("/v3/search", body | {"includeFullDocs": True})["results"]
    assert "zeppelin" in result["chunks"][0]["content"]
    assert result["content"].startswith("# Part 0")
    [wider] = server.post("/v3/search", body | {"onlyMatchingChunks": False})["results"]
    assert [chunk["isRelevant"] for chunk in wider["chunks"]] == [False, True, False]


def test_deleting_leaves_no_trace_and_lets_the_words_come_again(server):
    secret = "I live in Zanzibarton."
    document = server.add("ana", secret)
    reply = server.call("DELETE", "/ns/ana/document", {"ids": [document, "missing"]})
    assert (reply["count"], [error["id"] for error in reply["errors"]]) == (1, ["missing"])
    assert server.memories("ana", include={"forgotten": True}) == []
    server.sayso.run("upkeep")
    assert server.sayso.files_holding("zanzibarton") == []
    server.add("ana", secret)
    assert server.memories("ana") == ["User lives in Zanzibarton"]
    server.sayso.run("verify")


def test_secrets_are_masked_and_purged_words_stay_out(server):
    key = server.make_key()
    document = server.add("ops", f"The staging key is {key} for now.", metadata={"key": key})
    assert key not in str(server.settled(document))
    assert server.sayso.files_holding(key) == []

    server.add("ops", "The vault is behind the Vermeer.", taskType="superrag")
    server.sayso.run("purge", "--yes", "--project=ops", "--query", "Vermeer")
    server.post("/ns/ops/document", {"content": "The vault is behind the Vermeer."})
    assert server.sayso.files_holding("vermeer") == []


def test_a_body_that_does_not_fit_is_told_where(server):
    reply = server.post("/ns/a/document", {"content": "x", "metadata": {"a": {}}}, status=400)
    assert (reply["success"], reply["error"][0]["path"]) == (False, ["metadata", "a"])
    server.post("/ns/a/document", {"content": "x", "customId": "y"}, status=400)
    assert "date" in str(
        server.post("/ns/a/document", {"content": "x", "date": "soon"}, status=400)
    )
    assert "global" in server.post("/ns/Global/document", {"content": "x"}, status=400)["error"]
    assert server.get("/namespaces")["namespaces"] == []


def test_an_id_may_hold_any_characters(server):
    server.add("a", "text", id="a/b c:d%")
    assert server.get("/v3/documents/a%2Fb%20c:d%25")["customId"] == "a/b c:d%"
