"""Measures what a store costs in PostgreSQL and in SQLite: time, throughput and disk.

It starts a PostgreSQL of its own, from the programs that ./test installs.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from bench.scale_stores import EMBEDDED, ROOT, Text, derive_vectors
from bench.server import milliseconds, spread
from bench.serving import Home, Running

SMALL_PROJECT = 100
REQUESTS = 100
CLIENTS = 8


def control(action: str, folder: Path, *arguments: str) -> str:
    command = [str(ROOT / "scripts/postgres.sh"), action, str(folder), *arguments]
    return subprocess.check_output(command, text=True).strip()


@contextmanager
def postgres(folder: Path) -> Iterator[str]:
    folder.mkdir()
    url = control("start", folder)
    try:
        yield url
    finally:
        control("crash", folder)


def load(home: Home, text: Text, project: str, numbers: range) -> float:
    """Returns how many it imports in a second."""
    home.folder.mkdir(mode=0o700, exist_ok=True)
    file = home.folder / "rows.jsonl"
    rows = (text.memory(number, "mixed") | {"project": project} for number in numbers)
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return 1000 * len(numbers) / milliseconds(home.run, "import", "--trusted", "--yes", str(file))


def fill(home: Home, text: Text, memories: int) -> None:
    """The model embeds the first few, and the other vectors are derived from those."""
    load(home, text, "small", range(SMALL_PROJECT))
    load(home, text, "large", range(EMBEDDED))
    load(replace(home, model="none"), text, "large", range(EMBEDDED, memories))
    derive_vectors(home.folder / "store.db", text.random)
    for pack in home.folder.glob("store.db-pack-*"):
        pack.unlink()
    home.run("upkeep")


def time_requests(server: Running, text: Text) -> None:
    client = server.client()
    requests: dict[str, Callable[[], tuple[str, object]]] = {
        "profile, small project": lambda: ("/v4/profile", {"containerTag": "small"}),
        "search, small project": lambda: ("/ns/small/search", {"query": " ".join(text.draw(4))}),
        "search, large project": lambda: ("/ns/large/search", {"query": " ".join(text.draw(4))}),
    }
    for name, request in requests.items():
        print(
            f"  {name}: {spread([milliseconds(client.post, *request()) for _ in range(REQUESTS)])}"
        )


def time_documents(home: Home, text: Text, server_count: int) -> None:
    """With no model, since embedding would be most of the work and is not the store's."""
    bodies = [
        {"containerTag": f"user_{n}", "content": text.sentence()} for n in range(4 * REQUESTS)
    ]
    with ExitStack() as stack:
        servers = [
            stack.enter_context(replace(home, model="none").serve()) for _ in range(server_count)
        ]

        def send(number: int) -> list[str]:
            client = servers[number % server_count].client()
            return [client.post("/v3/documents", body)["id"] for body in bodies[number::CLIENTS]]

        start = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            documents = [document for own in pool.map(send, range(CLIENTS)) for document in own]
        accepted = time.perf_counter() - start
        client = servers[0].client()
        for document in documents:
            client.settle(document)
        print(
            f"  documents a second through {server_count}: {len(bodies) / accepted:.0f} accepted,"
            f" {len(bodies) / (time.perf_counter() - start):.0f} done"
        )


def measure(home: Home, text: Text, server_counts: list[int]) -> None:
    with home.serve() as server:
        time_requests(server, text)
    for count in server_counts:
        time_documents(home, text, count)
    plain = replace(home, model="none")
    print(f"  import with no model: {load(plain, text, 'more', range(5000)):.0f} a second")
    doomed = json.loads(plain.run("add", "--json", "--yes", "-p", "small", "A word to purge"))["id"]
    print(f"  purge: {milliseconds(plain.run, 'purge', '--yes', doomed) / 1000:.1f} s")


def print_sizes(folder: Path, memories: int) -> None:
    sizes = control(
        "sql", folder,
        "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables ORDER BY 2 DESC",
    )  # fmt: skip
    each = {table: int(size) // memories for table, size in re.findall(r"(\w+)\|(\d+)", sizes)}
    tables = ", ".join(f"{table} {size:,}" for table, size in each.items() if size > 10)
    print(f"  bytes for each memory: {sum(each.values()):,} ({tables})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the sayso executable")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--memories", type=int, default=50_000, help="in the large project")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name, postgres(Path(name) / "database") as url:
        folder = Path(name)
        local = Home(args.bin.resolve(), args.models.resolve(), folder / "home")
        fill(local, Text(folder, seed=0), args.memories)

        print("PostgreSQL")
        print(f"  migrate: {milliseconds(local.run, 'migrate', '--yes', '--to', url) / 1000:.0f} s")
        control("sql", folder / "database", "VACUUM ANALYZE")  # As autovacuum would soon.
        print_sizes(folder / "database", args.memories)
        measure(replace(local, store_url=url), Text(folder, seed=1), [1, 2])

        print("SQLite")
        size = sum(file.stat().st_size for file in local.folder.glob("store.db*"))
        print(f"  bytes for each memory: {size // args.memories:,}")
        measure(local, Text(folder, seed=1), [1])


if __name__ == "__main__":
    main()
