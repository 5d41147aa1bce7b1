"""Reads similarity_cases.txt, and puts its namespaces on a server."""

from dataclasses import dataclass, field
from pathlib import Path

from bench.serving import Client


@dataclass(frozen=True)
class Item:
    sort: str
    text: str

    @property
    def is_fact(self) -> bool:
        return self.sort == "f"


@dataclass(frozen=True)
class Query:
    text: str
    answers: set[Item]
    unrelated: set[Item]


@dataclass
class Namespace:
    name: str
    items: dict[str, Item] = field(default_factory=dict)
    queries: list[Query] = field(default_factory=list)

    def add_query(self, labels: str, text: str) -> None:
        answers, _, on_topic = (
            {self.items[label] for label in part.split() if label != "/"}
            for part in labels.partition("/")
        )
        self.queries.append(Query(text, answers, set(self.items.values()) - answers - on_topic))

    def upload(self, client: Client) -> None:
        """Each turn is a conversation of its own. Facts that rules take from one have no label."""
        for label, item in self.items.items():
            if item.is_fact:
                memories = [{"content": item.text}]
                client.post("/v4/memories", {"containerTag": self.name, "memories": memories})
            elif item.sort == "t":
                chat = {"conversationId": label, "containerTags": [self.name]}
                messages = [{"role": "user", "content": item.text}]
                client.settle(client.post("/v4/conversations", chat | {"messages": messages})["id"])
            else:
                document = {"content": item.text, "taskType": "superrag"}
                client.settle(client.post(f"/ns/{self.name}/document", document)["id"])


def read_namespaces() -> list[Namespace]:
    namespaces: list[Namespace] = []
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        head, _, text = line.partition(" | ")
        sort, _, labels = head.partition(" ")
        if sort == "=":
            namespaces.append(Namespace(labels))
        elif sort == "q":
            namespaces[-1].add_query(labels, text)
        elif sort in ("f", "t", "d"):
            namespaces[-1].items[labels] = Item(sort, text)
    return namespaces
