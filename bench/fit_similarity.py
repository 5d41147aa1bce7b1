"""Fits the server's `similarity` to the labelled queries of similarity_cases.txt.

It puts the queries of every other namespace to the server, and prints figures for the weights that
the program was built with. Then it fits weights to the other namespaces and prints them. With
--write they replace src/library/similarity_weights.h.
"""

import argparse
import json
import math
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from bench.fit_gate import Model, header, regress
from bench.recall_cases import Candidate
from bench.score import Row, mean
from bench.serving import DEFAULT_MODEL, Client, Home
from bench.similarity_cases import Item, Namespace, Query, read_namespaces

WEIGHTS_FILE = Path(__file__).resolve().parent.parent / "src/library/similarity_weights.h"

MODELS = {
    "no model": "none",
    "light model": "sentence-transformers/all-MiniLM-L6-v2",
    "default model": DEFAULT_MODEL,
}
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

# In the order of library::SimilaritySignals.
SIGNALS = {
    "RerankedFact": ("meaning", "reranker", "user"),
    "HybridFact": ("words", "meaning", "user"),
    "KeywordFact": ("words", "query_length", "user"),
    "RerankedChunk": ("relevance", "meaning", "user"),
    "HybridChunk": ("relevance", "meaning", "user"),
    "KeywordChunk": ("relevance", "query_length", "user"),
}
# Set and not fitted, since no query in the data names a time. A chunk has it in its relevance.
WORTH_OF_DATE = 2.5
# As in first_ranking.cpp.
FAINT_COSINE = 0.1

Signals = dict[str, float]
Example = tuple[Candidate, bool, float]


@dataclass(frozen=True)
class Setup:
    home: Home
    reranks: bool

    @property
    def mode(self) -> str:
        if self.home.model == "none":
            return "Keyword"
        return "Reranked" if self.reranks else "Hybrid"

    def ask(self, command: str, namespace: Namespace, *arguments: str) -> Any:
        flags = ("--json", "--limit=45", f"--project={namespace.name}")
        reranker = RERANKER if self.reranks else "none"
        return json.loads(self.home.run(command, *flags, *arguments, SAYSO_RERANKER=reranker))

    def encode(self, command: str, model: str, lines: list[Any]) -> list[Any]:
        replies = subprocess.check_output(
            [self.home.encoder_tool, command, self.home.prepared_file(model)],
            input="".join(json.dumps(line) + "\n" for line in lines), text=True, env={},
        )  # fmt: skip
        return [json.loads(reply) for reply in replies.splitlines()]


def signals_of(hit: Row) -> Signals:
    relevance = min(max(hit["relevance"], 1e-4), 1 - 1e-4)
    signals: Signals = hit["signals"]
    return signals | {
        "relevance": math.log(relevance / (1 - relevance)),
        "user": float("user" in map(str.lower, hit["matched"])),
    }


def find_chunks(setup: Setup, namespace: Namespace, query: Query) -> dict[str, Signals]:
    hits = setup.ask("search", namespace, "--explain", "--kind=passage", query.text)["explain"]
    return {hit["text"]: signals_of(hit) for hit in hits}


def find_facts(setup: Setup, namespace: Namespace, query: Query) -> dict[str, Signals]:
    hits = setup.ask("search", namespace, "--explain", query.text)["explain"]
    found = {hit["text"]: signals_of(hit) for hit in hits if hit["type"] == "claim"}
    return found if setup.mode == "Keyword" else find_faint_facts(setup, namespace, query) | found


def find_faint_facts(setup: Setup, namespace: Namespace, query: Query) -> dict[str, Signals]:
    """The server weighs facts that the command leaves out, so the encoder is asked about them."""
    facts = [row for row in setup.ask("list", namespace)["results"] if row["type"] == "claim"]
    wordings = [
        fact["text"]
        if (fact["subject"] or "") in fact["text"]
        else f"{fact['subject']}: {fact['text']}"
        for fact in facts
    ]
    asked, *vectors = np.array(setup.encode("vectors", setup.home.model, [query.text, *wordings]))
    scores = [0.0] * len(facts)
    if setup.reranks:
        [scores] = setup.encode("scores", RERANKER, [[query.text, *wordings]])
    return {
        fact["text"]: {"meaning": float(asked @ vector), "reranker": score}
        for fact, vector, score in zip(facts, vectors, scores, strict=True)
        if asked @ vector >= FAINT_COSINE
    }


def examples_of(query: Query, found: dict[str, Signals]) -> Iterator[Example]:
    for item in query.answers | query.unrelated:
        if item.text in found:
            yield Candidate(found[item.text], False, False, False), item in query.answers, 1.0


def fit(setups: list[Setup], namespaces: list[Namespace]) -> dict[str, Model]:
    """The two models share their weights, which then stand for any other too."""
    examples: dict[str, list[Example]] = {name: [] for name in SIGNALS}
    for setup in setups:
        for namespace in namespaces:
            for query in namespace.queries:
                for form, find in (("Fact", find_facts), ("Chunk", find_chunks)):
                    examples[setup.mode + form] += examples_of(query, find(setup, namespace, query))

    models = {name: regress(examples[name], signals) for name, signals in SIGNALS.items()}
    for name, model in models.items():
        if name.endswith("Fact"):
            model.weights.update(date=WORTH_OF_DATE, user=model.weights.pop("user"))
    return models


def similarities(client: Client, search: Row) -> dict[tuple[bool, str], float]:
    """By whether each result is a fact, and its text."""
    found = {}
    for mode, field in (("memories", "memory"), ("documents", "chunk")):
        body = search | {"searchMode": mode, "threshold": 0, "limit": 100}
        for result in client.post("/v4/search", body)["results"]:
            found[field == "memory", result[field]] = result["similarity"]
    return found


def report(title: str, client: Client, namespaces: list[Namespace], reranks: bool) -> None:
    answering: list[tuple[Item, float]] = []
    unrelated: list[tuple[Item, float]] = []
    for namespace in namespaces:
        for query in namespace.queries:
            search = {"q": query.text, "containerTag": namespace.name, "rerank": reranks}
            found = similarities(client, search)
            for item in query.answers | query.unrelated:
                scored = (item, found.get((item.is_fact, item.text), 0.0))
                (answering if item in query.answers else unrelated).append(scored)

    for form, is_fact in (("facts", True), ("chunks", False)):
        cells = []
        for label, pairs in (("answering", answering), ("unrelated", unrelated)):
            scores = [score for item, score in pairs if item.is_fact == is_fact]
            high, low = (mean(score >= least for score in scores) for least in (0.6, 0.3))
            cells.append(f"of {len(scores)} {label}, {high:.3f} >= 0.6 and {low:.3f} >= 0.3")
        print(f"{title}, {form}: {'; '.join(cells)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="sayso, with sayso-embed beside it")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--write", action="store_true", help=f"replace {WEIGHTS_FILE.name}")
    args = parser.parse_args()

    namespaces = read_namespaces()
    setups = []
    with tempfile.TemporaryDirectory() as folder:
        for title, model in MODELS.items():
            home = Home(args.bin.resolve(), args.models.resolve(), Path(folder) / title, model)
            own = [Setup(home, False)] + ([] if model == "none" else [Setup(home, True)])
            with home.serve() as server:
                for namespace in namespaces:
                    namespace.upload(server.client())
                for setup in own:
                    name = f"{title}, reranked" if setup.reranks else title
                    report(name, server.client(), namespaces[1::2], setup.reranks)
            setups += own
        models = fit(setups, namespaces[::2])

    text = header(models, "fit_similarity.py", "library/similarity_signals.h", "SimilarityModel")
    print(text)
    if args.write:
        WEIGHTS_FILE.write_text(text)


if __name__ == "__main__":
    main()
