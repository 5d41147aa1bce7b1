"""Supermemory's adapters for agent frameworks, unchanged, with a scripted model."""

import asyncio

import pytest
from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient
from supermemory_agent_framework import (
    AgentSupermemory,
    SupermemoryChatMiddleware,
    SupermemoryContextProvider,
    SupermemoryMiddlewareOptions,
)

from server.loopback import ANSWER, chat_model, serving
from server.node import run_node
from server.running import OWNER

TURNS = ["I am allergic to peanuts.", "I live in Lisbon.", "Thanks, that is all."]


async def with_context_provider(model, memory, mode, turns):
    provider = SupermemoryContextProvider(memory, mode=mode, store_conversations=True)
    agent = Agent(model, "Be brief.", context_providers=[provider])
    session = agent.create_session()
    for turn in turns:
        await agent.run(turn, session=session)


async def with_middleware(model, memory, mode, turns):
    options = SupermemoryMiddlewareOptions(mode=mode, add_memory="always")
    middleware = SupermemoryChatMiddleware(memory, options)
    agent = Agent(model, "Be brief.", middleware=[middleware])
    session = agent.create_session()
    for turn in turns:
        await agent.run(turn, session=session)
        await middleware.wait_for_background_tasks()


IN_PYTHON = {"context provider": with_context_provider, "chat middleware": with_middleware}


@pytest.fixture(params=["vercel", "openai", "mastra", *IN_PYTHON])
def converse(request, server_with_model, monkeypatch):
    """Holds a conversation, and returns the last prompt that the model was given."""
    server, framework, prompts = server_with_model, request.param, []
    monkeypatch.setenv("SUPERMEMORY_BASE_URL", server.url)

    def hold(conversation, mode, *turns):
        if framework in IN_PYTHON:
            model = OpenAIChatCompletionClient("scripted", base_url=url, api_key="unused")
            memory = AgentSupermemory(OWNER, "user_1", conversation_id=conversation)
            asyncio.run(IN_PYTHON[framework](model, memory, mode, turns))
        else:
            run_node(server, "converse.js", framework, url, mode, conversation, *turns)
        return prompts[-1]

    with serving(chat_model(prompts)) as url:
        yield hold


def test_a_conversation_is_kept_once_and_informs_the_next(server_with_model, converse):
    server = server_with_model
    converse("first", "full", *TURNS)
    (listed,) = server.post("/ns/user_1/list/documents")["documents"]
    content = server.settled(listed["id"])["content"]
    assert [content.count(turn) for turn in TURNS] == [1, 1, 1], content
    # Some middlewares save before the model has answered.
    assert content.count(ANSWER) in (len(TURNS) - 1, len(TURNS)), content
    assert len(server.memories("user_1")) == 2

    by_profile = converse("second", "profile", "Hello again.")
    assert "peanuts" in by_profile
    assert "Lisbon" in by_profile

    by_search = converse("third", "query", "Which foods am I allergic to?")
    assert "peanuts" in by_search
    assert "Lisbon" not in by_search
