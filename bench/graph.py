"""What the graph costs as a project grows tenfold, against the cost of only reading the claims.

Each generated claim has a file and an identifier, and one in five a relation. Each figure is the
median CPU time of five processes. Exits with 1 if one grows much faster than reading does.

After ./test: PYTHONPATH=tests python3 -m bench.graph
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.capture import Words

from harness import Sayso

SIZES = (10_000, 100_000)
ROUNDS = 5
READING = "categories"
COMMANDS = (READING, "graph entities", "graph walk hub", "graph map", "graph check", "search hub")
# A quadratic step would grow ten times as fast.
MOST_GROWTH = 3


def claim(words: Words, number: int) -> dict[str, Any]:
    first, second, third = words.random.choices(words.all, cum_weights=words.weights, k=3)
    row: dict[str, Any] = {
        "text": f"{words.sentence()} See {first}_{second}.",
        "files": [f"src/{third}.py"],
    }
    if number % 5 == 0:
        row["entities"] = [{"name": first, "type": "service"}]
        row["relations"] = [
            {"from": first, "type": "calls", "to": second if number % 25 else "hub"}
        ]
    return row


def cost(sayso: Sayso, command: str) -> tuple[float, float]:
    """CPU seconds, and peak megabytes, which are never reported below this script's own."""
    arguments = [str(sayso.program), *command.split()]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        arguments, env=sayso.env, cwd=sayso.project, stdout=quiet, stderr=quiet
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def measure(size: int) -> dict[str, float]:
    words = Words()
    seconds = {}
    with tempfile.TemporaryDirectory() as home:
        sayso = Sayso(Path(home).resolve())
        for start in range(0, size, 10_000):
            sayso.load([claim(words, number) for number in range(start, start + 10_000)])
        listed = sayso.json("graph entities", "--limit=1")
        print(f"{size} claims, {listed['more'] + 1} entities")
        for command in COMMANDS:
            times, peaks = zip(*(cost(sayso, command) for _ in range(ROUNDS)), strict=True)
            seconds[command] = statistics.median(times)
            print(f"  {command:<18}{seconds[command]:7.3f} s{max(peaks):6.0f} MB", flush=True)
    return seconds


def main() -> int:
    small, large = map(measure, SIZES)
    growth = {command: large[command] / small[command] for command in COMMANDS}
    for command in COMMANDS:
        print(f"{command:<20}{large[command] / large[READING]:5.1f} × reading,", end=" ")
        print(f"grew {growth[command]:.1f} times")
    return 0 if max(growth.values()) <= MOST_GROWTH * growth[READING] else 1


if __name__ == "__main__":
    sys.exit(main())
