"""Fits the weights of search to the signals that a built sayso reports.

It prints cross-validated figures, and with --write replaces src/recall/search_weights.h. The
candidates depend a little on the weights that the program has, so build and fit again afterwards.
"""

import argparse
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from bench.fit_gate import Judged, Model, header, matrix, names_in, regress, study
from bench.recall_cases import Candidate, Case, search_cases, search_suites
from bench.score import Figures, Store, mean

WEIGHTS_FILE = Path(__file__).resolve().parent.parent / "src/recall/search_weights.h"

# In the order of recall::SearchSignals. The second lot is alike for most of a query's candidates.
ORDERING = (
    "words", "meaning", "thread", "date", "brevity", "bulk", "before", "after", "speaker",
    "question", "reranker",
)  # fmt: skip
SCALING = ("query_length", "passage")
# So that the small sets have a say.
IMPORTANCE = {"prompts": 1, "real": 2, "locomo": 1, "chats": 5}
RIDGE = 0.5


def order(cases: list[Case], signals: Sequence[str]) -> Model:
    """The weights under which each query's answers win most of a softmax over its candidates."""
    names = names_in((one for case in cases for one in case.candidates), signals)
    lists = [
        (matrix(case.candidates, names), needed, IMPORTANCE[case.suite])
        for case in cases
        if (needed := np.array([one.needed for one in case.candidates])).any()
    ]
    w = np.zeros(len(names))
    for _ in range(20):
        slope, curvature = RIDGE * w, RIDGE * np.eye(len(w))
        for x, needed, importance in lists:
            p = np.exp(x @ w - max(x @ w))
            centred = x - p @ x / p.sum()
            slope -= importance * p[needed] @ centred[needed] / p[needed].sum()
            curvature += importance * (centred.T * p) @ centred / p.sum()
        w -= 0.5 * np.linalg.solve(curvature, slope)
    return Model(0, dict(zip(names, w.tolist(), strict=True)))


def fit_search(cases: list[Case], signals: Sequence[str]) -> Model:
    """First the best order, and then the scale on which a score is a probability."""
    ranking = order(cases, signals)
    examples = [
        (Candidate(one.signals | {"rank": ranking.log_odds(one)}, *[False] * 3), one.fine, 1.0)
        for case in cases
        for one in case.candidates
    ]
    scale = regress(examples, ("rank", *SCALING))
    factor = scale.weights.pop("rank")
    scaled = {name: factor * weight for name, weight in ranking.weights.items()}
    return Model(scale.bias, scaled | scale.weights)


def search_figures(judged: Judged) -> Figures:
    ranked = [sorted(case.candidates, key=model.log_odds, reverse=True) for case, model in judged]
    return {f"any@{k}": mean(any(one.needed for one in top[:k]) for top in ranked) for k in (1, 10)}


def collect(binary: Path, models: Path, data: Path, homes: Path) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {"Reranked": [], "Hybrid": [], "Keyword": []}
    for suite in search_suites(data):
        home = homes / suite.name
        stores = {
            mode: Store(binary, None if mode == "Keyword" else models, home) for mode in cases
        }
        stores["Hybrid"].env["SAYSO_RERANKER"] = "none"
        if not home.exists():
            home.mkdir(parents=True)
            stores["Hybrid"].load(suite.records)
        for mode, store in stores.items():
            cases[mode] += search_cases(store, suite)
    for case in cases["Reranked"]:
        case.candidates = [one for one in case.candidates if "reranker" in one.signals]
    cases["Reranked"] = [case for case in cases["Reranked"] if case.candidates]
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the data sets")
    parser.add_argument("--bin", type=Path, required=True, help="the sayso executable")
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--stores", type=Path, help="keep the imported stores here, for next time")
    parser.add_argument("--without", nargs="*", default=[], help="signals to leave out")
    parser.add_argument("--write", action="store_true", help=f"replace {WEIGHTS_FILE.name}")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        homes = (args.stores or Path(scratch)).resolve()
        cases = collect(args.bin.resolve(), args.models.resolve(), args.data, homes)
    fit = partial(fit_search, signals=[name for name in ORDERING if name not in args.without])
    models = {
        f"{mode}Search": study(mode, some, fit, search_figures) for mode, some in cases.items()
    }
    text = header(models, "fit_search.py", "recall/search_signals.h", "SearchModel")
    if args.write:
        WEIGHTS_FILE.write_text(text)
    else:
        print(text)


if __name__ == "__main__":
    main()
