"""Fits src/relate/weights.h to the pairs in claim_pairs.txt, and prints how they fare.

Each later claim is judged against its whole project, and so is each claim against the rest of its
own. "Held out" figures come from weights and thresholds that were fitted on the other projects.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

PAIRS_FILE = Path(__file__).resolve().parent / "claim_pairs.txt"
WEIGHTS_FILE = Path(__file__).resolve().parent.parent / "src/relate/weights.h"
MODELS = {
    "DefaultModel": "sentence-transformers--paraphrase-multilingual-MiniLM-L12-v2.encoder",
    "LightModel": "sentence-transformers--all-MiniLM-L6-v2.encoder",
    "Keyword": None,
}

# In the order of relate::Signals.
SIGNALS = ("meaning", "crowding", "words", "same_kind", "news")
OUTDATING = ("changed", "opposite")
LABELS = ("same", "more", *OUTDATING, "both", "unrelated")
# As in src/memory/neighbours.cpp.
BY_WORD, BY_MEANING = 12, 8

# Suggestions are made as freely as they can be while this share of claims get a baseless one.
BASELESS_LIMIT = 0.01
# A free rewording is merged this far above the likeness of every changed value.
MARGIN = 0.1
# Above any likeness.
NEVER = 2.0
RIDGE = 0.05


@dataclass(frozen=True)
class Claim:
    kind: str
    text: str


@dataclass(frozen=True)
class Arrival:
    """A claim that is written to a project. It is `label` to the first of `stored`."""

    project: str
    claim: Claim
    label: str
    stored: list[Claim]


@dataclass(frozen=True)
class Pair:
    project: str
    label: str
    proven: str | None
    likeness: float | None
    signals: dict[str, float] | None
    changes_one_slot: bool


@dataclass(frozen=True)
class Scale:
    bias: float
    weights: dict[str, float]
    sure_likeness: float

    def log_odds(self, signals: dict[str, float]) -> float:
        return self.bias + sum(weight * signals[name] for name, weight in self.weights.items())

    def tie(self, pair: Pair) -> str | None:
        if pair.proven:
            return "suggested" if pair.proven == "may_reword" else pair.proven
        if pair.likeness is not None and pair.likeness >= self.sure_likeness:
            return "rewords"
        is_likely = pair.signals and self.log_odds(pair.signals) >= 0
        return "suggested" if is_likely or pair.changes_one_slot else None


def read_arrivals() -> Iterator[Arrival]:
    _, *sections = re.split(r"^\[(\w+)\]$", PAIRS_FILE.read_text(encoding="utf-8"), flags=re.M)
    for project, section in zip(sections[::2], sections[1::2], strict=True):
        families = re.findall(r"^(\w+) (.+)\n((?:  .+\n)*)", section, flags=re.M)
        claims = [Claim(kind, text) for kind, text, _ in families]
        for n, (kind, text, later) in enumerate(families):
            others = claims[:n] + claims[n + 1 :]
            yield Arrival(project, claims[n], "unrelated", others)
            for label, wording in re.findall(r"  (\w+) (.+)", later):
                # People often give no kind, which makes a note.
                plain = len(wording) % 5 == 0 and kind not in ("todo", "bug", "fix")
                claim = Claim("note" if plain else kind, wording)
                yield Arrival(project, claim, label, [Claim(kind, text), *others])


def ask(command: list[Path | str], requests: list[Any]) -> list[Any]:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def neighbours(arrival: Arrival, vectors: dict[str, NDArray[np.float64]]) -> list[dict[str, Any]]:
    """Roughly those that a store would find."""
    ours, *theirs = (
        set(re.findall(r"\w{3,5}", claim.text.lower()))
        for claim in [arrival.claim, *arrival.stored]
    )
    holders = Counter(word for words in theirs for word in words)
    shares = [sum(1 / holders[word] for word in sorted(ours & words)) for words in theirs]
    near = {int(n) for n in np.argsort(shares, kind="stable")[-BY_WORD:] if shares[n] > 0}
    cosines: list[float | None] = [None] * len(theirs)
    if vectors:
        found = (
            np.array([vectors[one.text] for one in arrival.stored]) @ vectors[arrival.claim.text]
        )
        near |= set(np.argsort(found)[-BY_MEANING:].tolist())
        cosines = found.tolist()
    return [vars(arrival.stored[n]) | {"cosine": cosines[n]} for n in sorted(near | {0})]


def collect(arrivals: list[Arrival], programs: Path, model: Path | None) -> list[Pair]:
    vectors = {}
    if model:
        texts = sorted({arrival.claim.text for arrival in arrivals})
        embedded = ask([programs / "sayso-embed", "vectors", model], texts)
        vectors = dict(zip(texts, np.array(embedded), strict=True))
    requests = [vars(one.claim) | {"neighbours": neighbours(one, vectors)} for one in arrivals]
    return [
        Pair(arrival.project, arrival.label if n == 0 else "unrelated", **evidence)
        for arrival, answer in zip(
            arrivals, ask([programs / "sayso-relate"], requests), strict=True
        )
        for n, evidence in enumerate(answer)
    ]


def regress(x: NDArray[np.float64], y: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method. The bias is left out of the result."""
    x = np.column_stack([np.ones(len(x)), x - x.mean(axis=0)])
    w = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ w))
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(w))
        w -= np.linalg.solve(curvature, x.T @ (p - y) + RIDGE * w)
    return w[1:]


def fit(pairs: list[Pair], writes: int) -> Scale:
    open_pairs = [p for p in pairs if p.signals and p.label not in ("same", "more")]
    x = np.array([[p.signals[name] for name in SIGNALS] for p in open_pairs if p.signals])
    labels = np.array([pair.label for pair in open_pairs])
    w = regress(x, np.isin(labels, OUTDATING))
    baseless = np.sort(x[labels == "unrelated"] @ w)[::-1]
    changed = [p.likeness for p in pairs if p.likeness is not None and p.label in OUTDATING]
    return Scale(
        bias=-float(baseless[int(BASELESS_LIMIT * writes)]) - 0.001,
        weights=dict(zip(SIGNALS, w.tolist(), strict=True)),
        sure_likeness=max(changed) + MARGIN if changed else NEVER,
    )


def report(title: str, ties: list[tuple[Pair, str | None]]) -> None:
    print(title)
    for label in LABELS:
        counts = Counter(tie for pair, tie in ties if pair.label == label)
        found = ", ".join(f"{tie} {n}" for tie, n in counts.most_common() if tie)
        print(f"  {label:10} of {counts.total():5}: {found or 'none'}")


def study(name: str, arrivals: list[Arrival], pairs: list[Pair]) -> Scale:
    writes = Counter(arrival.project for arrival in arrivals)
    without = {
        project: fit([pair for pair in pairs if pair.project != project], writes.total() - count)
        for project, count in writes.items()
    }
    scale = fit(pairs, writes.total())
    if any(p.label in OUTDATING and without[p.project].tie(p) == "rewords" for p in pairs):
        print(f"{name} merges a changed value when held out, so it may merge no free rewording")
        scale = replace(scale, sure_likeness=NEVER)
        without = {project: replace(one, sure_likeness=NEVER) for project, one in without.items()}
    report(f"{name}, fitted", [(pair, scale.tie(pair)) for pair in pairs])
    report(f"{name}, held out", [(pair, without[pair.project].tie(pair)) for pair in pairs])
    return scale


def header(scales: dict[str, Scale]) -> str:
    lines = ["// Written by bench/fit_relate.py. Fit again instead of editing.", "#pragma once", ""]
    lines += ['#include "relate/signals.h"', "", "namespace sayso::relate {", ""]
    for name, scale in scales.items():
        lines += [f"inline constexpr Scale kBy{name}{{", f"    .bias = {scale.bias:.3f},"]
        lines += ["    .weights =", "        {"]
        lines += [f"            .{k} = {w:.3f}," for k, w in scale.weights.items() if abs(w) > 1e-6]
        lines += ["        },", f"    .sure_likeness = {scale.sure_likeness:.3f},", "};", ""]
    return "\n".join([*lines, "}  // namespace sayso::relate", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="folder of the built programs")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--write", action="store_true", help="replace src/relate/weights.h")
    args = parser.parse_args()
    arrivals = list(read_arrivals())
    print(len(arrivals), "claims")
    scales = {
        name: study(
            name, arrivals, collect(arrivals, args.bin, args.models / file if file else None)
        )
        for name, file in MODELS.items()
    }
    if args.write:
        WEIGHTS_FILE.write_text(header(scales))
    else:
        print(header(scales))


if __name__ == "__main__":
    main()
