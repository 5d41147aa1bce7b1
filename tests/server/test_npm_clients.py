"""Supermemory's npm packages, unchanged. The checks themselves are in clients/."""

from server.node import run_node


def test_the_sdk(server_with_model):
    run_node(server_with_model, "sdk.js")


def test_the_agent_tools(server_with_model):
    run_node(server_with_model, "agent_tools.js")


def test_the_backend_for_claudes_memory_tool(server):
    run_node(server, "claude_memory.js")
