"""Prints src/text/token_costs.h. Usage: python -m bench.tokens.fit FOLDER"""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from bench.tokens.corpus import fitting_texts, o200k
from numpy.typing import NDArray

# Classes of characters: these one each, then the ranges, then everything else. Letters come first.
SINGLES = "abcdefghijklmnopqrstuvwxyzıüçşğ \n.,-_/()#:;=*'"
RANGES = [
    (0x41, 0x5A, "capitals"),
    (0xC0, 0xFF, "western accents"),
    (0x100, 0x24F, "eastern accents"),
    (0x30, 0x39, "digits"),
    (0x00, 0x7F, "other ASCII"),
    (0x370, 0x3FF, "Greek"),
    (0x400, 0x52F, "Cyrillic"),
    (0x530, 0x17FF, "other alphabets"),
    (0x1E00, 0x1EFF, "Vietnamese"),
    (0x2000, 0x206F, "punctuation"),
    (0x3040, 0x309F, "hiragana"),
    (0x30A0, 0x30FF, "katakana"),
    (0x4E00, 0x9FFF, "Han"),
    (0xAC00, 0xD7A3, "Hangul"),
    (0x1F000, 0x1FAFF, "emoji"),
]
CLASSES = len(SINGLES) + len(RANGES) + 1
LETTERS = [*range(SINGLES.index(" ")), *range(len(SINGLES), len(SINGLES) + 3)]
STEPS_PER_TOKEN = 40

Table = NDArray[np.float64]


@cache
def class_of(character: str) -> int:
    if character in SINGLES:
        return SINGLES.index(character)
    fitting = (i for i, (first, last, _) in enumerate(RANGES) if first <= ord(character) <= last)
    return len(SINGLES) + next(fitting, len(RANGES))


def pairs(text: str, tokens: list[bytes]) -> Iterator[tuple[int, int, int]]:
    """For each character but digits: the class before it, its own, and its new tokens."""
    starts = set(accumulate(map(len, tokens), initial=0))
    at, before = 0, class_of("\n")
    for character in text:
        size = len(character.encode())
        if not "0" <= character <= "9":
            yield before, class_of(character), sum(at + i in starts for i in range(size))
        at, before = at + size, class_of(character)


def tally(text: str, tokens: list[bytes]) -> Table:
    """How often each pair of classes occurs, and how many tokens start there."""
    counts = np.zeros((2, CLASSES, CLASSES))
    for before, own, started in pairs(text, tokens):
        counts[:, before, own] += (1, started)
    return counts


def fit_costs(tallies: list[Table]) -> Table:
    seen, started = np.sum(tallies, axis=0)
    # Arabic, Hebrew and the scripts of South Asia have no texts here, and are priced as Greek.
    greek, others = class_of("λ"), class_of("ש")
    for table in (seen, started):
        table[others] = table[greek]
        table[:, others] = table[:, greek]
    # What is usual for a class stands in for the pairs that are rarely seen.
    usual = started.sum(axis=0) / seen.sum(axis=0).clip(1)
    steps: Table = np.round(STEPS_PER_TOKEN * (started + 2 * usual) / (seen + 2))
    return steps.clip(0, ord("~") - ord("0"))


def fit_stretch(tallies: list[Table], steps: Table) -> tuple[float, float]:
    """The line from the table's mean cost inside Latin words to the true one."""
    inside = np.ix_(LETTERS, LETTERS)
    rows = [
        (seen[inside].sum(), (seen * steps)[inside].sum() / STEPS_PER_TOKEN, started[inside].sum())
        for seen, started in tallies
    ]
    letters, by_table, true = np.array(rows).T
    (offset, slope), *_ = np.linalg.lstsq(np.stack([letters, by_table], 1), true, rcond=None)
    return float(slope), float(offset)


def header(steps: Table, slope: float, offset: float) -> str:
    names = [repr(single) for single in SINGLES] + [name for *_, name in RANGES] + ["the rest"]
    ranges = "".join(f"    {{0x{a:X}, 0x{b:X}}},  // {name}\n" for a, b, name in RANGES)
    rows = "".join(
        f'    R"~({"".join(chr(ord("0") + int(step)) for step in row)})~",  // {name}\n'
        for row, name in zip(steps, names, strict=True)
    )
    singles = SINGLES.replace("\n", "\\n")
    return f"""// Written by bench/tokens/fit.py.
#pragma once

#include <array>
#include <string_view>

#include "text/characters.h"

namespace sayso::text::token_costs {{

/// The classes of characters: these one each, then the ranges, then everything else.
inline constexpr std::u32string_view kSingles = U"{singles}";
inline constexpr auto kRanges = std::to_array<CodeRange>({{
{ranges}}});

/// How many tokens start in a character, on average, by the class before it (the row) and its own
/// (the column). Each step above '0' is the same fraction of a token.
inline constexpr double kStepsPerToken = {STEPS_PER_TOKEN};
inline constexpr auto kSteps = std::to_array<std::string_view>({{
{rows}}});

/// The true cost of a letter inside a Latin word, as a line over the table's.
inline constexpr double kLetterSlope = {slope:.3f};
inline constexpr double kLetterOffset = {offset:.4f};

}}  // namespace sayso::text::token_costs"""


def main(folder: Path) -> None:
    encoding = o200k(folder)
    tallies = [
        tally(text, encoding.decode_tokens_bytes(encoding.encode(text)))
        for texts in fitting_texts(folder).values()
        for text in texts
    ]
    steps = fit_costs(tallies)
    print(header(steps, *fit_stretch(tallies, steps)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
