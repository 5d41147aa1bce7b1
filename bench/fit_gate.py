"""Fits the weights of the gate to the signals that a built sayso reports.

It prints cross-validated figures, and with --write replaces src/recall/weights.h. The candidates
depend a little on the weights that the program has, so after a large change build and fit again.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from bench.recall_cases import FOLDS, Candidate, Case, gate_cases, suites
from bench.score import MAX_ITEMS, Figures, Store, mean
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).resolve().parent.parent / "src/recall/weights.h"

# In the order of recall::Signals.
GATE_SIGNALS = (
    "words", "meaning", "lead", "action", "condition", "query_length", "unknown_words",
    "unknown_names", "other_stack", "own_work", "few_chances",
)  # fmt: skip

# The gate opens as wide as these shares of false pushes allow. A small store has few lines to
# waste, and its user is still deciding whether sayso works.
FALSE_PUSH_LIMITS = {"prompts": 0.056, "real": 0.078, "small": 0.12}
# The small stores repeat the prompts of the full ones, and are there for `few_chances` alone.
WORTH_OF_SUITE = {"prompts": 1, "real": 1, "small": 0.1}
# Set and not fitted, since no prompt in the data is labelled as needing such a memory.
HANDICAPS = {"routine": -1.0, "passage": -2.0}
# As in gate.cpp.
WORTH_ADDING = -0.4
SHARE_OF_THE_BEST = 0.5
RIDGE = 0.02


@dataclass(frozen=True)
class Model:
    bias: float
    weights: dict[str, float]

    def log_odds(self, candidate: Candidate) -> float:
        signals = candidate.signals.items()
        return self.bias + sum(self.weights.get(name, 0) * value for name, value in signals)


Fitter = Callable[[list[Case]], Model]
Judged = list[tuple[Case, Model]]


def names_in(candidates: Iterable[Candidate], names: Iterable[str]) -> list[str]:
    reported = {name for one in candidates for name in one.signals}
    return [name for name in names if name in reported]


def matrix(candidates: list[Candidate], names: list[str]) -> NDArray[np.float64]:
    return np.array([[one.signals.get(name, 0.0) for name in names] for one in candidates])


def regress(examples: list[tuple[Candidate, bool, float]], names: Iterable[str]) -> Model:
    """Logistic regression by Newton's method, on (candidate, label, importance)."""
    candidates = [one for one, _, _ in examples]
    used = names_in(candidates, names)
    x = np.column_stack([np.ones(len(candidates)), matrix(candidates, used)])
    y = np.array([label for _, label, _ in examples], dtype=float)
    importance = np.array([importance for _, _, importance in examples])
    w = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ w))
        curvature = (x.T * (importance * p * (1 - p))) @ x + RIDGE * np.eye(len(w))
        w -= np.linalg.solve(curvature, x.T @ (importance * (p - y)) + RIDGE * w)
    return Model(float(w[0]), dict(zip(used, w[1:].tolist(), strict=True)))


def importance(case: Case, candidate: Candidate) -> float:
    if candidate.needed:
        return 1
    if candidate.fine:
        return 0.25
    return 0.3 if case.needs else 1  # A line too many costs less than a broken silence.


def pushed(case: Case, model: Model) -> list[Candidate]:
    ranked = sorted(case.candidates, key=model.log_odds, reverse=True)
    if not ranked or model.log_odds(ranked[0]) < 0:
        return []
    raised = WORTH_ADDING + SHARE_OF_THE_BEST * model.log_odds(ranked[0])
    worthy = [
        one
        for one in ranked
        if model.log_odds(one) >= (WORTH_ADDING if "action" in one.signals else raised)
    ]
    return [one for one in worthy if not one.repeats][:MAX_ITEMS]


def is_false_push(case: Case, model: Model) -> bool:
    return not all(one.fine for one in pushed(case, model))


def highest(allowed: Callable[[float], bool]) -> float:
    low, high = -16.0, 16.0
    while high - low > 0.005:
        middle = (low + high) / 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return low


def fit_gate(cases: list[Case]) -> Model:
    of_claims = [case for case in cases if case.suite in WORTH_OF_SUITE]
    model = regress(
        [
            (one, one.fine, WORTH_OF_SUITE[case.suite] * importance(case, one))
            for case in of_claims
            for one in case.candidates
            if "routine" not in one.signals
        ],
        GATE_SIGNALS,
    )

    def is_quiet(trial: Model, suite: str) -> bool:
        idle = (case for case in cases if case.suite == suite and not case.needs)
        return mean(is_false_push(case, trial) for case in idle) <= FALSE_PUSH_LIMITS[suite]

    def opened(bias: float, few_chances: float) -> Model:
        return Model(bias, model.weights | {"few_chances": few_chances} | HANDICAPS)

    def widest_bias(few: float) -> float:
        return highest(
            lambda bias: all(is_quiet(opened(bias, few), s) for s in ("prompts", "real"))
        )

    # The bias opens the gate in full stores, and `few_chances` in small ones. Each moves the other
    # a little, so the bias is set before and after.
    bias = widest_bias(model.weights["few_chances"])
    few_chances = highest(lambda few: is_quiet(opened(bias, few), "small"))
    return opened(widest_bias(few_chances), few_chances)


def gate_figures(judged: Judged) -> Figures:
    found = [
        sum(one.needed for one in pushed(case, model)) / case.needs
        for case, model in judged
        if case.needs
    ]
    noise = [is_false_push(case, model) for case, model in judged if not case.needs]
    apt = [one.fine for case, model in judged if case.needs for one in pushed(case, model)]
    return {"hit": mean(found), "false_push": mean(noise), "precision": mean(apt)}


def cross_validate(cases: list[Case], fit: Fitter) -> Judged:
    """Each case with a model whose weights and threshold were fitted without it."""
    models = [fit([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    return [(case, models[case.fold]) for case in cases]


def study(name: str, cases: list[Case], fit: Fitter, score: Callable[[Judged], Figures]) -> Model:
    model = fit(cases)
    views = {"fitted": [(case, model) for case in cases], "held out": cross_validate(cases, fit)}
    for suite in dict.fromkeys(case.suite for case in cases):
        print(f"{name:14} {suite:8}", end="")
        for view, judged in views.items():
            figures = score([pair for pair in judged if pair[0].suite == suite])
            print(f"  {view}:", *(f"{key}={value:.3f}" for key, value in figures.items()), end="")
        print(flush=True)
    return model


def header(models: dict[str, Model], script: str, signals: str, model_type: str) -> str:
    """`signals` is the header that declares the type, with its layer."""
    namespace = f"namespace sayso::{signals.partition('/')[0]}"
    lines = [f"// Written by bench/{script}. Fit again instead of editing.", "#pragma once", ""]
    lines += [f'#include "{signals}"', "", f"{namespace} {{", ""]
    lines += ["// NOLINTBEGIN(modernize-use-std-numbers): a weight may lie near one by chance.", ""]
    for name, model in models.items():
        lines += [f"inline constexpr {model_type} k{name}{{", f"    .bias = {model.bias:.3f},"]
        lines += ["    .weights =", "        {"]
        lines += [f"            .{key} = {value:.3f}," for key, value in model.weights.items()]
        lines += ["        },", "};", ""]
    return "\n".join(
        [*lines, "// NOLINTEND(modernize-use-std-numbers)", "", f"}}  // {namespace}", ""]
    )


def collect(binary: Path, models: Path, data: Path, homes: Path) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {}
    for suite in suites(data):
        home = homes / suite.name
        stores = {"Hybrid": Store(binary, models, home), "Keyword": Store(binary, None, home)}
        if not home.exists():
            home.mkdir(parents=True)
            stores["Hybrid"].load(suite.records)
        for mode, store in stores.items():
            cases.setdefault(f"{mode}Gate", []).extend(gate_cases(store, suite))
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the data sets")
    parser.add_argument("--bin", type=Path, required=True, help="the sayso executable")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--stores", type=Path, help="keep the imported stores here, for next time")
    parser.add_argument("--write", action="store_true", help="replace src/recall/weights.h")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        homes = (args.stores or Path(scratch)).resolve()
        cases = collect(args.bin.resolve(), args.models.resolve(), args.data, homes)
    models = {name: study(name, group, fit_gate, gate_figures) for name, group in cases.items()}
    text = header(models, "fit_gate.py", "recall/signals.h", "Model")
    if args.write:
        WEIGHTS_FILE.write_text(text)
    else:
        print(text)


if __name__ == "__main__":
    main()
