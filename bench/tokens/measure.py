"""Prints the error on held-out texts. Usage: python -m bench.tokens.measure FOLDER PROGRAM"""

import subprocess
import sys
from pathlib import Path

from bench.tokens.corpus import measuring_texts, o200k


def main(folder: Path, program: str) -> None:
    encoding = o200k(folder)
    print("| Text | Samples | Error of the total | Mean error | Samples within 10% |")
    print("|---|---|---|---|---|")
    for kind, texts in measuring_texts(folder).items():
        output = subprocess.check_output([program], input="\0".join(texts).encode())
        estimates = [int(line) for line in output.split()]
        counts = [len(encoding.encode(text)) for text in texts]
        errors = [abs(guess / count - 1) for guess, count in zip(estimates, counts, strict=True)]
        total = sum(estimates) / sum(counts) - 1
        mean = sum(errors) / len(errors)
        within = sum(error <= 0.1 for error in errors) / len(errors)
        print(f"| {kind} | {len(texts)} | {total:+.1%} | {mean:.1%} | {within:.0%} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
