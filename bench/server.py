"""Times `sayso serve` over HTTP on a generated store of many namespaces, and watches its memory.

The store is filled once and kept. Each run works on a copy. Exits with 1 if a target is missed.
"""

import argparse
import json
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from bench.scale_stores import EMBEDDED, Text, derive_vectors
from bench.serving import HEADERS, Client, Home, Running

MEMORIES_IN_A_NAMESPACE = 100
CLIENTS = 32
REQUESTS_OF_A_CLIENT = 100
DOCUMENTS = 300
TURNS = 200

MOST_PROFILE_MS = 5
MOST_MS_BEYOND_EMBEDDING = 5
MOST_MEGABYTES = 400


def fill(home: Home, text: Text, numbers: range) -> None:
    with home.serve() as server:
        client = server.client()
        for number in numbers:
            memories = [
                {"content": f"User {text.sentence().lower()}", "isStatic": at % 2 == 0}
                for at in range(MEMORIES_IN_A_NAMESPACE)
            ]
            body = {"containerTag": f"user_{number}", "memories": memories}
            client.settle(client.post("/v4/memories", body)["documentId"])
        print(f"{numbers.stop:,} namespaces filled, within {peak_megabytes(server):.0f} MB")


def make(home: Home, text: Text, namespaces: int) -> None:
    """The model embeds the first few namespaces, and the other vectors are derived from those."""
    done = home.folder / "made"
    if done.exists():
        return
    shutil.rmtree(home.folder, ignore_errors=True)
    # Each memory is also a chunk of the document that its request makes.
    embedded = EMBEDDED // (2 * MEMORIES_IN_A_NAMESPACE)
    fill(home, text, range(embedded))
    fill(replace(home, model="none"), text, range(embedded, namespaces))
    derive_vectors(home.folder / "store.db", text.random)
    for pack in home.folder.glob("store.db-pack-*"):
        pack.unlink()
    done.touch()


def peak_megabytes(server: Running) -> float:
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


def milliseconds(act: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    act(*arguments)
    return 1000 * (time.perf_counter() - start)


def spread(times: list[float]) -> str:
    return f"{statistics.median(times):.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.1f} ms"


@contextmanager
def embedding_timer(home: Home) -> Iterator[Callable[[str], float]]:
    """The milliseconds that a warm encoder takes for one text, by its own clock."""
    command = [str(home.encoder_tool), "time", str(home.prepared_file(home.model))]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env={}
    ) as tool:

        def timer(query: str) -> float:
            assert tool.stdin
            assert tool.stdout
            print(json.dumps([query]), file=tool.stdin, flush=True)
            return 1000 * float(json.loads(tool.stdout.readline())["wall"])

        yield timer


def time_profiles(home: Home, client: Client, text: Text, tags: list[str]) -> bool:
    """Each request goes to a namespace that has not been read yet, for as long as there is one."""
    legacy, current, asked, embedding = ([0.0] * (len(tags) // 3) for _ in range(4))
    with embedding_timer(home) as time_embedding:
        for at in range(len(legacy)):
            first, second, third = tags[3 * at : 3 * at + 3]
            query = "What did I say about {} and {}, or the {} {}?".format(*text.draw(4))
            legacy[at] = milliseconds(client.post, "/v4/profile", {"containerTag": first})
            current[at] = milliseconds(client.post, f"/ns/{second}/profile", {})
            embedding[at] = time_embedding(query)
            asked[at] = milliseconds(
                client.post, "/v4/profile", {"containerTag": third, "q": query}
            )
    beyond = [whole - part for whole, part in zip(asked, embedding, strict=True)]
    print(f"/v4/profile: {spread(legacy)}")
    print(f"/ns/x/profile: {spread(current)}")
    print(f"/v4/profile with q: {spread(asked)}")
    print(f"  embedding that q alone: {spread(embedding)}")
    print(f"  the difference: {spread(beyond)}")
    return (
        max(statistics.median(legacy), statistics.median(current)) < MOST_PROFILE_MS
        and statistics.median(beyond) <= MOST_MS_BEYOND_EMBEDDING
    )


def time_refusals(server: Running) -> None:
    def oversized() -> None:
        """It is refused for its stated length, so none of it need be sent."""
        with closing(server.client().connection) as connection:
            connection.request("POST", "/v3/documents", None, HEADERS | {"Content-Length": 1 << 30})
            assert connection.getresponse().status == 413

    def nested(body: bytes) -> None:
        assert server.client().send("POST", "/v3/documents", body)[0] == 400

    print(f"refusing a body of 1 GiB: {spread([milliseconds(oversized) for _ in range(40)])}")
    body = b"[" * 500_000 + b"]" * 500_000
    print(f"refusing 500,000 levels: {spread([milliseconds(nested, body) for _ in range(40)])}")


def mixed_requests(text: Text, tags: list[str], seed: int) -> list[tuple[str, object]]:
    """Three in ten are writes."""
    draw = random.Random(seed)
    requests: list[tuple[str, object]] = []
    for number in range(REQUESTS_OF_A_CLIENT):
        tag, words = draw.choice(tags), text.sentence()
        chat = {"conversationId": f"chat-{seed}-{number}", "containerTags": [tag]}
        choices: list[tuple[str, object]] = [
            *2 * [("/v4/profile", {"containerTag": tag})],
            *2 * [("/v4/profile", {"containerTag": tag, "q": words})],
            *2 * [(f"/ns/{tag}/search", {"query": words})],
            (f"/ns/{tag}/list/memories", {}),
            (f"/ns/{tag}/document", {"content": words}),
            ("/v4/memories", {"containerTag": tag, "memories": [{"content": words}]}),
            ("/v4/conversations", chat | {"messages": [{"role": "user", "content": words}]}),
        ]
        requests.append(draw.choice(choices))
    return requests


def time_crowd(server: Running, text: Text, tags: list[str]) -> bool:
    def send_all(requests: list[tuple[str, object]]) -> list[tuple[int, float]]:
        client, outcomes = server.client(), []
        for path, body in requests:
            start = time.perf_counter()
            status, _ = client.send("POST", path, json.dumps(body).encode())
            outcomes.append((status, 1000 * (time.perf_counter() - start)))
        return outcomes

    scripts = [mixed_requests(text, tags, seed) for seed in range(CLIENTS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = [outcome for own in pool.map(send_all, scripts) for outcome in own]
    rate = len(outcomes) / (time.perf_counter() - start)
    errors = sum(status >= 300 for status, _ in outcomes)
    print(
        f"{CLIENTS} clients: {errors} errors in {len(outcomes):,} requests, {rate:.0f} a second,"
        f" {spread([taken for _, taken in outcomes])}"
    )
    return errors == 0


def time_documents(client: Client, text: Text, tags: list[str]) -> None:
    bodies = [
        {"containerTag": tag, "content": " ".join(text.sentence() for _ in range(4))}
        for tag in tags[:DOCUMENTS]
    ]
    start = time.perf_counter()
    documents = [client.post("/v3/documents", body)["id"] for body in bodies]
    accepted = time.perf_counter() - start
    for document in documents:
        client.settle(document)
    done = time.perf_counter() - start
    print(
        f"documents of four sentences: {len(bodies) / accepted:.0f} a second accepted,"
        f" {len(bodies) / done:.0f} embedded and done"
    )


def bytes_in_use(home: Home) -> int:
    with closing(sqlite3.connect(f"file:{home.folder}/store.db?mode=ro", uri=True)) as store:
        pages, free, size = (
            int(store.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


def measure_conversation(home: Home, client: Client, text: Text) -> None:
    messages: list[dict[str, str]] = []
    body = {"conversationId": "long", "containerTags": ["talker"], "messages": messages}
    before, said, sent, times = bytes_in_use(home), 0, 0, []
    for turn in range(TURNS):
        content = " ".join(text.sentence() for _ in range((1, 4)[turn % 2]))
        messages.append({"role": ("user", "assistant")[turn % 2], "content": content})
        said += len(content)
        sent += said
        start = time.perf_counter()
        document = client.post("/v4/conversations", body)["id"]
        times.append(1000 * (time.perf_counter() - start))
        client.settle(document)
    print(
        f"{TURNS} turns, sent whole after each: {said:,} bytes said, {sent:,} sent,"
        f" {bytes_in_use(home) - before:,} stored; a request takes {spread(times)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the store is kept between runs")
    parser.add_argument("--bin", type=Path, required=True, help="sayso, with sayso-embed beside it")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--namespaces", type=int, default=1_000)
    args = parser.parse_args()

    folder = args.folder.resolve()
    kept = Home(args.bin.resolve(), args.models.resolve(), folder / f"server-{args.namespaces}")
    make(kept, Text(folder, seed=0), args.namespaces)
    home = replace(kept, folder=folder / "server-run")
    shutil.rmtree(home.folder, ignore_errors=True)
    shutil.copytree(kept.folder, home.folder)

    text = Text(folder, seed=1)
    tags = [f"user_{number}" for number in range(args.namespaces)]
    random.Random(0).shuffle(tags)
    with home.serve() as server:
        is_quick = time_profiles(home, server.client(), text, tags)
        time_refusals(server)
        time_documents(server.client(), text, tags)
        measure_conversation(home, server.client(), text)
        is_sound = time_crowd(server, text, tags)
        peak = peak_megabytes(server)
    print(f"peak resident memory: {peak:.0f} MB; the store: {bytes_in_use(kept) / 1e6:.0f} MB")
    sys.exit(0 if is_quick and is_sound and peak < MOST_MEGABYTES else 1)


if __name__ == "__main__":
    main()
