"""Supermemory's Python SDK, unchanged, which speaks API v5."""

import asyncio

import httpx
import pytest
from pydantic import TypeAdapter
from supermemory import AsyncSupermemory, Supermemory, errors, types

from server.running import OWNER, eventually


@pytest.fixture
def server(server_with_model):
    return server_with_model


@pytest.fixture
def sdk(server):
    return Supermemory(base_url=server.url, api_key=OWNER)


@pytest.fixture
def valid(monkeypatch):
    """Holds the bytes of the last reply to the type that the SDK built from them unchecked."""
    responses = []
    send = httpx.Client.send

    def send_and_note(*arguments, **options):
        responses.append(send(*arguments, **options))
        return responses[-1]

    def validate(reply, declared=None):
        TypeAdapter(declared or type(reply)).validate_json(responses[-1].content)
        return reply

    monkeypatch.setattr(httpx.Client, "send", send_and_note)
    return validate


@pytest.fixture
def add(server, sdk, valid):
    """Adds a document, waits for its facts, and returns its id."""

    def add_and_wait(content, namespace="a", **fields):
        return server.settled(valid(sdk.add(namespace, content=content, **fields)).id)["id"]

    return add_and_wait


def test_a_document_is_added_read_changed_and_deleted(server, sdk, valid, add):
    metadata = {"floor": 2, "rooms": ["hall"], "rented": True}
    id = add("I live in Lisbon.", id="notes:a b", metadata=metadata, date="2026-03-01")
    document = valid(sdk.documents.get("a", "notes:a b", include=["chunks", "memories"]))
    assert (document.id, document.metadata, document.system.status) == (id, metadata, "done")
    assert [chunk.content for chunk in document.chunks] == ["I live in Lisbon."]
    assert ["Lisbon" in memory.memory for memory in document.memories] == [True]
    count = sdk.content_management.post_ns_by_namespace_list_documents_memory_counts
    assert [one.memory_count for one in valid(count("a", ids=[id])).counts] == [1]

    server.settled(valid(sdk.documents.update("a", id, content="The roof leaks.")).id)
    assert valid(sdk.documents.get("a", id)).content == "The roof leaks."
    deleted = valid(sdk.documents.delete("a", ids=[id, "absent"]))
    assert (deleted.count, [error.id for error in deleted.errors]) == (1, ["absent"])


def test_a_batch_is_listed_by_page_and_filter(server, sdk, valid):
    items = [{"content": f"I own {n} bicycles.", "metadata": {"n": n}} for n in (2, 3, 4)]
    batch = valid(sdk.documents.batch_add("a", documents=[{"content": " ", "id": "x"}, *items]))
    assert (batch.count, batch.failed, batch.results[-1].status) == (3, 1, "error")
    ids = [server.settled(result.id)["id"] for result in batch.results[:3]]

    some = {"field": "n", "operator": "gte", "value": 3}
    include = {"content": True, "memory_count": True}
    page = valid(
        sdk.list("a", "documents", filter=some, order="asc", limit=1, page=2, include=include)
    )
    assert [(one.id, one.content) for one in page.documents] == [(ids[2], "I own 4 bicycles.")]
    assert (page.pagination.total_items, page.pagination.total_pages) == (2, 2)
    assert {chunk.document_id for chunk in valid(sdk.list("a", "chunks")).chunks} == set(ids)


def test_a_batch_keeps_its_order(sdk):
    items = [{"content": f"Invoice {n}"} for n in range(50)]
    added = [result.id for result in sdk.documents.batch_add("a", documents=items).results]
    assert [one.id for one in sdk.list("a", "documents", order="asc", limit=50).documents] == added


def test_a_file_is_uploaded_relabelled_and_replaced(server, sdk, valid):
    def read(receipt):
        document = valid(sdk.documents.get("a", server.settled(valid(receipt).id)["id"]))
        return document.content, document.metadata

    page = ("a.html", b"<html><body><p>The key is in the shed.</p></html>")
    receipt = sdk.documents.upload_file("a", file=page, metadata='{"a": 1}')
    assert read(receipt) == ("The key is in the shed.", {"a": 1})
    relabelled = sdk.documents.update_file("a", receipt.id, metadata='{"b": 2}')
    assert read(relabelled) == ("The key is in the shed.", {"a": 1, "b": 2})
    replaced = sdk.documents.replace_with_file("a", receipt.id, file=("b.txt", b"It has moved."))
    assert read(replaced) == ("It has moved.", {})


def test_search_finds_memories_and_chunks(sdk, valid, add):
    allergy = add("I am allergic to peanuts.", metadata={"topic": "health"})
    add("The boiler is serviced every October.", task_type="superrag")
    add("I am allergic to cats.", "b")

    include = {"documents": True, "related": True}
    options = {"search_mode": "memories", "include": include}
    (found,) = valid(sdk.search("a", query="food allergies", **options)).results
    assert "peanuts" in found.memory
    assert found.included.document.id == allergy

    query = "When is the heating checked?"
    best = valid(sdk.search("a", query=query, include=include, rerank="order")).results[0]
    assert best.chunk == "The boiler is serviced every October."
    other = {"field": "topic", "operator": "eq", "value": "health"}
    assert valid(sdk.search("a", query=query, search_mode="chunks", filter=other)).results == []


def test_the_profile_has_buckets(sdk, valid, add):
    buckets = {"health": "What the user is allergic to"}
    assert "health" in valid(sdk.profiles.set_buckets("a", buckets=buckets)).buckets
    assert valid(sdk.profiles.get_buckets("a")).buckets["health"] == buckets["health"]
    add("I am allergic to peanuts.")
    profile = valid(sdk.profile("a", buckets=["health"])).profile
    assert ["peanuts" in line.memory for line in profile.static] == [True]
    assert [line.id for line in profile.buckets["health"]] == [profile.static[0].id]
    assert "health" not in valid(sdk.profiles.delete_buckets("a", buckets=["health"])).buckets


def test_memories_have_versions_and_are_forgotten(server, sdk, valid, add):
    add("I live in Lisbon.")
    move = add("I live in Porto.")
    add("I am allergic to peanuts.")
    allergy, home = valid(sdk.list("a", "memories")).memories
    details = valid(sdk.memories.get("a", home.id, include=["related", "documents"]))
    assert (details.version, details.included.document.id) == (2, move)
    (parent,) = details.included.related.parents
    assert (parent.relation, "Lisbon" in parent.memory) == ("updates", True)

    for dry_run in (True, False):
        found = valid(sdk.memories.forget_matching("a", query="peanut allergy", dry_run=dry_run))
        assert [match.id for match in found.matches] == [allergy.id]
        assert valid(sdk.memories.get("a", allergy.id)).is_forgotten is not dry_run
    forgotten = valid(sdk.memories.forget("a", ids=[home.id, "absent"]))
    assert (forgotten.count, len(forgotten.errors)) == (1, 1)
    assert server.memories("a") == []


def test_namespaces_are_described_moved_and_deleted(sdk, valid, add):
    add("I live in Lisbon.", "old")
    valid(sdk.namespaces.update("old", supporting_context="A tenant."))
    assert valid(sdk.namespaces.get("old")).supporting_context == "A tenant."
    (listed,) = valid(sdk.namespaces.list(q="old")).namespaces
    assert (listed.namespace, listed.document_count, listed.memory_count) == ("old", 1, 1)

    moved = valid(sdk.namespaces.delete("old", move_to="new"), types.NamespaceDeleted)
    assert moved.status == "queued"
    eventually(lambda: [one.namespace for one in sdk.namespaces.list().namespaces] == ["new"])
    deleted = valid(sdk.namespaces.delete("new"), types.NamespaceDeleted)
    assert (deleted.status, deleted.deleted_documents_count) == ("deleted", 1)


def test_the_organization_has_a_context(sdk, valid, add):
    add("I live in Lisbon.")
    valid(sdk.organization.update(organizational_context="A letting agency."))
    organization = valid(sdk.organization.get())
    assert organization.organizational_context == "A letting agency."
    assert organization.namespace_count == 1
    cleared = valid(sdk.organization.update(organizational_context=None))
    assert cleared.organizational_context is None


def test_refusals_become_the_sdks_own_errors(server, sdk, valid):
    def refusal(error, call, *arguments, **options):
        with pytest.raises(error) as caught:
            call(*arguments, **options)
        return caught.value.body

    def using(key):
        return Supermemory(base_url=server.url, api_key=key)

    for misuse in ({"content": " "}, {"content": "Hello.", "task_type": "other"}):
        body = refusal(errors.BadRequestError, sdk.add, "a", **misuse)
        valid(body, types.BadRequestErrorBody)
    body = refusal(errors.NotFoundError, sdk.documents.get, "a", "absent")
    assert valid(body, types.ErrorResponse)["error"] == "there is no such document"
    refusal(errors.UnauthorizedError, using("sm_wrong").profile, "a")
    refusal(errors.ForbiddenError, using(server.make_key("-n", "b")).profile, "a")

    shared = {"profileBuckets": [{"key": "work", "description": "Jobs"}]}
    server.call("PATCH", "/v3/settings", shared)
    body = refusal(errors.ConflictError, sdk.profiles.set_buckets, "a", buckets={"work": "Other"})
    valid(body, types.ErrorResponse)


def test_the_asynchronous_client_adds_many_at_once(server):
    async def add_all():
        sdk = AsyncSupermemory(base_url=server.url, api_key=OWNER)
        await asyncio.gather(*(sdk.add("a", content=f"Invoice {n} is paid.") for n in range(20)))
        return await sdk.list("a", "documents")

    assert asyncio.run(add_all()).pagination.total_items == 20
