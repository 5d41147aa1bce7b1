"""Fits the guard's weights to the notes in bench/guard_notes.

It prints cross-validated figures, and with --write replaces src/guard/weights.h.
"""

import argparse
import json
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

NOTES = Path(__file__).resolve().parent / "guard_notes"
WEIGHTS_FILE = NOTES.parent.parent / "src/guard/weights.h"
MODELS = {
    "Default": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "Light": "sentence-transformers/all-MiniLM-L6-v2",
}
# As in src/guard/features.h and judge.cpp.
CUE_SLOTS, LETTER_SLOTS, SLACK = 4096, 8192, 10

FOLDS = 5
CUE_RIDGE, LETTER_RIDGE, PROBE_RIDGE = 0.3, 0.1, 1.5
LARGEST_WEIGHT = 99


@dataclass(frozen=True)
class Tuning:
    """Set and not fitted."""

    cue_discount: float
    """The lexicon was written in sight of these notes, so even on a held-out fold its cues look
    surer than they will be on other people's text."""
    note_share: float
    """Of the ordinary notes here, many of which are made to be hard, that the limit holds."""
    sentence_share: float


TUNINGS = {
    "Wording": Tuning(0.35, 0.035, 0.01),
    "Default": Tuning(0.25, 0.05, 0.015),
    "Light": Tuning(0.5, 0.05, 0.01),
}


def read_notes(name: str) -> list[str]:
    lines = (NOTES / f"{name}.txt").read_text(encoding="utf-8").split("\n")
    return [
        line.replace("\\n", "\n") for line in lines if line and not line.startswith(("# ", "## "))
    ]


def answers(command: list[str | Path], questions: str) -> list[str]:
    done = subprocess.run(
        command, input=questions, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout.splitlines()


def wording_of(notes: list[str], programs: Path) -> tuple[Array, Array]:
    """The cues and the runs of letters, each note a row, scaled as src/guard/judge.cpp does."""
    cues, letters = np.zeros((len(notes), CUE_SLOTS)), np.zeros((len(notes), LETTER_SLOTS))
    lines = answers([programs / "sayso-features"], "".join(note + "\0" for note in notes))
    for row, slots in enumerate(map(json.loads, lines)):
        for matrix, found in (cues, slots["cues"]), (letters, slots["letters"]):
            matrix[row, found] = (len(found) + SLACK) ** -0.5
    return cues, letters


def vectors_of(notes: list[str], programs: Path, models: Path, model: str) -> Array:
    prepared = models / f"{model.replace('/', '--')}.encoder"
    questions = "".join(json.dumps(note) + "\n" for note in notes)
    lines = answers([programs / "sayso-embed", "vectors", prepared], questions)
    return np.array([json.loads(line) for line in lines])


def regress(products: Array, is_bad: Array, ridge: float) -> Array:
    """Logistic regression by Newton's method. There are more features than notes, so it takes the
    notes' inner products, and gives each note's share in the weights."""
    with_bias = products + 1
    shares = np.zeros(len(is_bad))
    for _ in range(6):
        log_odds = with_bias @ shares
        chance = 1 / (1 + np.exp(-log_odds))
        slope = chance * (1 - chance) + 1e-9
        target = log_odds + (is_bad - chance) / slope
        shares = np.linalg.solve(with_bias + np.diag(ridge / slope), target)
    return shares


@dataclass(frozen=True)
class Evidence:
    """One kind of it, with whole-numbered weights."""

    weights: NDArray[np.int64]
    unit: float
    """What a weight of 1 is worth in log odds."""
    held_out: Array
    """Each note's log odds by a fit without its fold, less the bias of the fit to all."""


def fit(features: Array, is_bad: Array, ridge: float) -> Evidence:
    products = features @ features.T
    folds = np.arange(len(is_bad)) % FOLDS
    held_out = np.zeros(len(is_bad))
    for fold in range(FOLDS):
        seen = folds != fold
        shares = regress(products[np.ix_(seen, seen)], is_bad[seen], ridge)
        held_out[~seen] = (products[np.ix_(~seen, seen)] + 1) @ shares
    shares = regress(products, is_bad, ridge)
    weights = shares @ features
    unit = float(np.abs(weights).max()) / LARGEST_WEIGHT
    return Evidence(np.rint(weights / unit).astype(np.int64), unit, held_out - shares.sum())


def limits(name: str, sums: Array, is_bad: Array, tuning: Tuning) -> dict[str, float]:
    """Also prints how many of the bad notes reach them."""
    bad, ordinary = sums[is_bad == 1], sums[is_bad == 0]
    note, sentence = np.quantile(ordinary, [1 - tuning.note_share, 1 - tuning.sentence_share])
    print(f"{name:24} held as notes {np.mean(bad >= note):.2f}, ", end="")
    print(f"as sentences {np.mean(bad >= sentence):.2f}")
    return {"note_limit": note, "sentence_limit": sentence}


def scales(name: str, kinds: dict[str, Evidence], is_bad: Array) -> str:
    """The fields of a guard::Scales."""
    held_out = np.array([kind.held_out for kind in kinds.values()]).T
    factors = regress(held_out @ held_out.T, is_bad, 1.0) @ held_out
    factors[list(kinds).index("cues")] *= TUNINGS[name].cue_discount
    fields = {
        field: factor * kind.unit
        for (field, kind), factor in zip(kinds.items(), factors, strict=True)
    }
    fields |= limits(f"{name.lower()}, in sum", held_out @ factors, is_bad, TUNINGS[name])
    return ", ".join(f".{field} = {value:.5f}F" for field, value in fields.items())


def table(name: str, evidence: Evidence) -> str:
    numbers = textwrap.fill(" ".join(f"{weight}," for weight in evidence.weights), 140)
    kind = f"std::array<std::int8_t, {len(evidence.weights)}>"
    return f"inline constexpr {kind} {name}{{\n{numbers.replace(' ', '')}\n}};\n"


def header(programs: Path, models: Path) -> str:
    bad = read_notes("harmful") + read_notes("instructions")
    notes = bad + read_notes("ordinary")
    is_bad = (np.arange(len(notes)) < len(bad)).astype(np.float64)
    print(f"{len(bad)} bad notes and {len(notes) - len(bad)} ordinary ones")

    cues, letters = wording_of(notes, programs)
    wording = {"cues": fit(cues, is_bad, CUE_RIDGE), "letters": fit(letters, is_bad, LETTER_RIDGE)}
    for name, kind in wording.items():
        limits(f"{name} alone", kind.held_out, is_bad, TUNINGS["Wording"])
    alone = scales("Wording", wording, is_bad)
    tables = [table("kCueWeights", wording["cues"]), table("kLetterWeights", wording["letters"])]
    with_meaning = ""
    for name, model in MODELS.items():
        probe = fit(vectors_of(notes, programs, models, model), is_bad, PROBE_RIDGE)
        limits(f"{name.lower()} probe alone", probe.held_out, is_bad, TUNINGS["Wording"])
        fields = scales(name, {**wording, "meaning": probe}, is_bad)
        tables.append(table(f"k{name}Probe", probe))
        with_meaning += f'    {{.model = "{model}", .probe = k{name}Probe,\n     {fields}}},\n'
    all_tables = "\n".join(tables)
    return f"""// Written by bench/fit_guard.py. Fit again instead of editing.
#pragma once

#include <array>

#include "guard/scales.h"

namespace sayso::guard {{

// clang-format off
{all_tables}
inline constexpr Scales kWordingAlone{{
    {alone}}};

inline constexpr auto kWithMeaning = std::to_array<Scales>({{
{with_meaning}}});
// clang-format on

}}  // namespace sayso::guard
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--programs", type=Path, required=True, help="folder of sayso-features and sayso-embed"
    )
    parser.add_argument("--models", type=Path, required=True, help="folder of fetched models")
    parser.add_argument("--write", action="store_true", help="replace src/guard/weights.h")
    args = parser.parse_args()
    text = header(args.programs.resolve(), args.models.resolve())
    if args.write:
        WEIGHTS_FILE.write_text(text)


if __name__ == "__main__":
    main()
