"""Namespaces, and the settings of all."""

from concurrent.futures import ThreadPoolExecutor


def names(server, query=""):
    return [one["namespace"] for one in server.get(f"/namespaces{query}")["namespaces"]]


def test_a_namespace_has_just_its_name_and_inherits_nothing(server):
    server.sayso.add("we use pnpm", "--global")
    server.add("Ana", "I live in Lisbon.")
    server.add("ana", "I live in Porto.", supportingContext="A traveller")
    assert names(server) == ["Ana", "ana"]
    assert names(server, "?limit=1&page=2") == ["ana"]
    assert server.memories("ana") == ["User lives in Porto"]
    assert server.memories("global") == []
    assert server.post("/v4/search", {"q": "pnpm", "threshold": 0})["results"] == []

    tag = server.get("/v3/container-tags/ana")
    assert (tag["documentCount"], tag["memoryCount"], tag["entityContext"]) == (1, 1, "A traveller")
    cleared = server.call("PATCH", "/ns/ana", {"supportingContext": None})
    assert cleared["supportingContext"] is None


def test_a_write_with_no_tag_goes_to_the_default(server):
    server.post("/v3/documents", {"content": "untagged"})
    server.post("/v3/documents", {"content": "untagged"}, key=server.make_key("-n", "only"))
    assert names(server) == ["only", "sm_project_default"]


def test_a_deleted_namespace_is_gone_and_can_start_afresh(server):
    server.add("ana", "I live in Lisbon.", supportingContext="A traveller")
    server.sayso.load([{"project": "ana", "text": "imported"}])
    server.call("DELETE", "/ns/ana", {"moveTo": "elsewhere"}, status=400)
    reply = server.call("DELETE", "/ns/ana")
    assert (reply["deletedDocumentsCount"], reply["deletedMemoriesCount"]) == (1, 2)
    server.get("/ns/ana", status=404)
    assert names(server) == []
    server.add("ana", "I love jazz.")
    assert server.get("/ns/ana")["supportingContext"] is None
    assert server.memories("ana") == ["User loves jazz"]


def test_a_merge_moves_documents_with_their_facts(server):
    server.add("guest", "I live in Lisbon.", date="2024-01-01")
    chat = server.chat("guest", "c1", "I love jazz. I love tea.")
    server.call("DELETE", "/v4/memories", {"containerTag": "guest", "content": "User loves tea"})
    server.add("ana", "I live in Porto.")
    body = {"containerTags": ["guest", "ana"], "targetContainerTag": "ana"}
    merge = server.post("/v3/container-tags/merge", body, status=202)["mergeId"]
    assert server.get(f"/v3/container-tags/merge/{merge}")["status"] == "completed"
    assert server.settled(chat["id"])["content"] == chat["content"]
    assert server.memories("ana") == ["User lives in Porto", "User loves jazz"]

    server.call("DELETE", "/ns/ana?moveTo=ana", status=400)
    server.call("DELETE", "/ns/ana?moveTo=new", status=202)
    assert names(server) == ["new"]
    assert server.memories("new") == ["User lives in Porto", "User loves jazz"]
    assert "tea" not in str(server.search("new", "tea"))
    server.sayso.run("verify")


def test_a_merge_is_refused_if_one_id_has_two_texts(server):
    for name in "ab":
        server.add(name, f"a note of {name}")
        server.add(name, f"the diary of {name}", id="diary")
    server.call("DELETE", "/ns/a?moveTo=b", status=409)
    assert [one["documentCount"] for one in server.get("/namespaces")["namespaces"]] == [2, 2]


def test_a_merge_loses_no_write_that_comes_meanwhile(server):
    items = [{"content": f"entry {n}", "id": f"d{n}"} for n in range(600)]
    server.post("/ns/a/document/batch", {"documents": items, "taskType": "superrag"})
    with ThreadPoolExecutor() as pool:
        merge = pool.submit(server.send, "DELETE", "/ns/a?moveTo=b")
        sent = 0
        while not merge.done():
            server.post(
                "/ns/a/document", {"content": f"addition {sent}", "id": f"d{sent * 37 % 600}"}
            )
            sent += 1
    body = {"limit": 1100, "includeContent": True}
    contents = [one["content"] for one in server.post("/v3/documents/list", body)["memories"]]
    lines = [line for content in contents for line in content.split("\n\n")]
    assert len(lines) == len(set(lines)) == 600 + sent


def test_both_dialects_share_the_organizations_settings(server):
    buckets = [{"key": "work", "description": "Jobs"}]
    server.call("PATCH", "/v3/settings", {"filterPrompt": "A shop", "profileBuckets": buckets})
    assert server.get("/organization") == {"organizationalContext": "A shop", "namespaceCount": 0}
    server.call("PUT", "/ns/a/profile/buckets", {"buckets": {"work": "Mine"}}, status=409)
    server.call("PATCH", "/organization", {"organizationalContext": None})
    settings = server.get("/v3/settings")
    assert (settings["filterPrompt"], settings["profileBuckets"]) == (None, buckets)


def test_a_reset_spares_the_users_own_projects(server):
    server.sayso.load([{"text": "deploys go out on Tuesday"}])
    server.add("ana", "I love jazz.")
    assert server.post("/v3/settings/reset", {"confirmation": "yes"})["deletedDocumentsCount"] == 1
    assert names(server) == ["shop"]
    assert server.memories("shop") == ["deploys go out on Tuesday"]


def test_documents_and_facts_come_through_a_backup(server, tmp_path):
    chat = server.chat("ana", "c1", "I love jazz.")
    server.sayso.run("export", tmp_path / "backup")
    assert server.stop() == 0
    server.sayso.env["SAYSO_HOME"] = str(tmp_path / "other")
    server.sayso.run("import", "--yes", tmp_path / "backup")
    assert server.start().settled(chat["id"]) == chat
