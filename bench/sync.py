"""Times a first sync over TLS on this machine, each way, and a sync with nothing new.

The stores are filled once and kept. No model is used, so nothing is embedded. Beside each figure
is the time of a restore of the same events from a backup. Exits with 1 if a target is missed.
"""

import argparse
import json
import resource
import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench.scale_stores import Text
from bench.serving import Home

LEAST_EVENTS_A_SECOND = 5_000
HUB = ("--hub-bind=127.0.0.1", "--hub-port=0")
# Each is a shape of scale_stores, and who says its claims. An agent's pass the receiver's guard.
STORES = {
    "a user's claims": ("claims", "user"),
    "an agent's claims": ("claims", "agent"),
    "passages, and some claims": ("mixed", "user"),
}


def ask(home: Home, command: str, *arguments: str) -> Any:
    return json.loads(home.run(*command.split(), "--json", *arguments, SAYSO_PROJECT="shop"))


def fresh(home: Home, name: str, copy_of: Home | None = None) -> Home:
    other = replace(home, folder=home.folder.with_name(name))
    shutil.rmtree(other.folder, ignore_errors=True)
    if copy_of:
        shutil.copytree(copy_of.folder, other.folder)
    other.folder.mkdir(exist_ok=True)
    return other


def fill(home: Home, text: Text, shape: str, speaker: str, events: int) -> None:
    backup = home.folder / "backup.jsonl"
    if backup.exists():
        return
    home = fresh(home, home.folder.name)
    rows = home.folder / "rows.jsonl"
    with rows.open("w") as file:
        for number in range(events):
            row = text.memory(number, shape)
            print(json.dumps(row | {"by": speaker} if "by" in row else row), file=file)
    ask(home, "import", "--trusted", "--yes", str(rows))
    rows.unlink()
    ask(home, "share", "--yes", "--passages")
    ask(home, "export", str(backup))


def timed(home: Home, command: str, *arguments: str) -> tuple[float, Any]:
    start = time.perf_counter()
    reply = ask(home, command, *arguments)
    return time.perf_counter() - start, reply


def measure(name: str, kept: Home) -> bool:
    backup = str(kept.folder / "backup.jsonl")
    restore_seconds, _ = timed(fresh(kept, "restored"), "import", "--yes", backup)

    full, empty = fresh(kept, "full", kept), fresh(kept, "empty")
    with full.serve(*HUB):
        pull_seconds, pulled = timed(empty, "join", "--yes", ask(full, "invite", "--yes")["code"])
        idle_seconds, idle = timed(empty, "sync")

    full, empty = fresh(kept, "full", kept), fresh(kept, "empty")
    with empty.serve(*HUB):
        code = ask(empty, "invite", "--yes", "--host")["code"]
        push_seconds, pushed = timed(full, "join", "--yes", code)

    pull_rate = pulled["received"]["events"] / pull_seconds
    push_rate = pushed["sent"]["events"] / push_seconds
    round_trips: int = idle["hubs"][0]["round_trips"]
    print(
        f"{name}, {pulled['received']['events']:,} events:\n"
        f"  pulled at {pull_rate:,.0f} a second, in {pull_seconds / restore_seconds:.2f} of the"
        f" time of a restore\n"
        f"  pushed at {push_rate:,.0f} a second, in {push_seconds / restore_seconds:.2f}\n"
        f"  nothing new: {round_trips} round trip, {1000 * idle_seconds:.0f} ms"
    )
    return bool(min(pull_rate, push_rate) >= LEAST_EVENTS_A_SECOND) and round_trips == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the stores are kept between runs")
    parser.add_argument("--bin", type=Path, required=True, help="sayso")
    parser.add_argument("--events", type=int, default=100_000)
    args = parser.parse_args()

    folder = args.folder.resolve()
    results = []
    for name, (shape, speaker) in STORES.items():
        kept = Home(args.bin.resolve(), folder, folder / f"{shape}-{speaker}-{args.events}", "none")
        fill(kept, Text(folder, seed=0), shape, speaker, args.events)
        results.append(measure(name, kept))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(f"peak resident memory of any process: {peak:.0f} MB")
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
