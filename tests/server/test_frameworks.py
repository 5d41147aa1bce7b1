"""Supermemory's adapters for agent frameworks, unchanged, with a scripted model."""

import asyncio
import re

import pytest
from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient
from supermemory_agent_framework import (
    AgentSupermemory,
    SupermemoryChatMiddleware,
    SupermemoryContextProvider,
    SupermemoryMiddlewareOptions,
)

from server.loopback import chat_model, serving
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
FRAMEWORKS = ["vercel", "openai", "mastra", *IN_PYTHON]
# These save a conversation before the model has answered.
SAVE_EARLY = ["openai", "chat middleware"]


@pytest.fixture
def server(server_with_model):
    return server_with_model


@pytest.fixture
def converse(server, framework, monkeypatch):
    """Holds a conversation, and returns the last prompt that the model was given."""
    prompts = []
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


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_conversation_is_kept_once_and_informs_the_next(server, converse, framework):
    converse("first", "full", *TURNS)
    (listed,) = server.post("/ns/user_1/list/documents")["documents"]
    content = server.settled(listed["id"])["content"]
    answers = ["Answer 1.", "Answer 2."] + ["Answer 3."] * (framework not in SAVE_EARLY)
    assert re.findall(r"Assistant: (.*)", content) == answers
    # Mastra shows its output processors the answers alone, so the user's words are never sent.
    assert re.findall(r"User: (.*)", content) == ([] if framework == "mastra" else TURNS)
    if framework == "mastra":
        server.chat("user_1", "elsewhere", TURNS[0], "Noted.", TURNS[1])
    assert len(server.memories("user_1")) == 2

    by_profile = converse("second", "profile", "Hello again.")
    assert "peanuts" in by_profile
    assert "Lisbon" in by_profile

    by_search = converse("third", "query", "Which foods am I allergic to?")
    assert "peanuts" in by_search
    assert "Lisbon" not in by_search
