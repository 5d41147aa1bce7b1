"""Loaded by Schemathesis, to keep what it sends from naming any address."""

from typing import Any

import schemathesis


def without_urls(value: Any) -> Any:
    if isinstance(value, str):
        return value.replace("://", ":")
    if isinstance(value, bytes):
        return value.replace(b"://", b":")
    if isinstance(value, dict):
        return {name: without_urls(member) for name, member in value.items()}
    return list(map(without_urls, value)) if isinstance(value, list) else value


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: Any, kwargs: dict[str, Any]) -> None:
    """The server fetches a document whose content is a URL."""
    case.body = without_urls(case.body)
