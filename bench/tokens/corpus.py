"""Texts to fit the estimate on, and others to measure it on, from what fetch.sh unpacks."""

import base64
import json
import random
import struct
from pathlib import Path

import tiktoken  # type: ignore[import-not-found, unused-ignore]

Texts = dict[str, list[str]]

LANGUAGES = ["tr", "de", "fr", "es", "it", "pl", "ru", "zh_CN", "ja", "ko"]
HEADINGS = ["Conventions", "Decisions", "Facts", "Preferences", "Procedures"]
TEXT_CHARACTERS = 1000
TEXTS_PER_KIND = 60


def o200k(folder: Path) -> tiktoken.Encoding:
    script = (folder / "package/dist/ranks/o200k_base.js").read_text()
    data = json.loads(script[script.index("{") : script.rindex("}") + 1])
    ranks: dict[bytes, int] = {}
    for row in data["bpe_ranks"].splitlines():
        _, first, *tokens = row.split(" ")
        ranks |= {base64.b64decode(token): int(first) + i for i, token in enumerate(tokens)}
    return tiktoken.Encoding(
        "o200k", pat_str=data["pat_str"], mergeable_ranks=ranks, special_tokens={}
    )


def messages(folder: Path, program: str, language: str) -> list[str]:
    """The sentences of a gettext catalogue. English is the source side of any of them."""
    locale = "de" if language == "en" else language
    path = folder / f"usr/share/locale/{locale}/LC_MESSAGES/{program}.mo"
    if not path.exists():
        return []
    data = path.read_bytes()
    count, sources, translations = struct.unpack_from("<3I", data, 8)
    table = sources if language == "en" else translations
    entries = (struct.unpack_from("<2I", data, table + 8 * i) for i in range(1, count))
    strings = (
        data[at : at + size].split(b"\0")[0].decode(errors="replace") for size, at in entries
    )
    return [" ".join(s.split()) for s in strings if len(s) > 15 and not set(s) & set("%\ufffd")]


def tutorial(folder: Path, language: str) -> list[str]:
    suffix = "" if language == "en" else f".{language.lower()}"
    [path] = folder.glob(f"usr/share/vim/vim*/tutor/tutor{suffix}.utf-8")
    lines = (" ".join(line.split()) for line in path.read_text().splitlines())
    return [line for line in lines if len(line) > 15 and not set(line) & set("~*=>")]


def source(folder: Path, pattern: str) -> list[str]:
    return [line for p in sorted(folder.glob(pattern)) for line in p.read_text().splitlines()]


def paths(folder: Path, under: str) -> list[str]:
    return [str(path.relative_to(folder)) for path in sorted((folder / under).rglob("*"))]


def block_lines(sentences: list[str]) -> list[str]:
    """The sentences as a card shows claims."""
    chance = random.Random(1)
    lines = []
    for index, sentence in enumerate(s for s in sentences if len(s) < 100):
        if index % 4 == 0:
            lines.append(chance.choice(HEADINGS))
        day = f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        who = chance.choice(["user", "agent", "auto"])
        lines.append(f"- {sentence} ({who}, {day}, #{chance.getrandbits(32):08x})")
    return lines


def cut(lines: list[str]) -> list[str]:
    """A sample of texts that are each about as long as a card."""
    texts = [""]
    for line in lines:
        if len(texts[-1]) >= TEXT_CHARACTERS:
            texts.append("")
        texts[-1] += line + "\n"
    return random.Random(1).sample(texts, min(len(texts), TEXTS_PER_KIND))


def with_blocks(lines: Texts) -> Texts:
    lines |= {f"blocks, {name}": block_lines(lines[name]) for name in ("en", "tr")}
    return {kind: cut(some) for kind, some in lines.items()}


def fitting_texts(folder: Path) -> Texts:
    lines = {
        language: messages(folder, "git", language) + messages(folder, "coreutils", language)
        for language in ["en", *LANGUAGES, "el", "vi"]
    }
    lines["manual"] = source(folder, "usr/share/vim/vim*/doc/usr_0*.txt")
    lines["python"] = source(folder, "usr/lib/python3*/[a-h]*.py")
    lines["c"] = source(folder, "usr/include/sqlite3*.h")
    lines["c++"] = source(folder, "usr/include/rapidcheck/**/*.hpp")
    lines["more python"] = source(folder, "usr/lib/python3*/asyncio/*.py")
    lines["paths"] = paths(folder, "usr/lib")
    lines["symbols"] = [f"done {chr(code)} ok" for code in range(0x1F600, 0x1F650)]
    return with_blocks(lines)


def measuring_texts(folder: Path) -> Texts:
    lines = {language: tutorial(folder, language) for language in ["en", *LANGUAGES]}
    lines["python"] = source(folder, "usr/lib/python3*/[m-z]*.py")
    lines["c++"] = source(folder, "usr/include/gtest/*.h")
    lines["paths"] = paths(folder, "usr/share/doc") + paths(folder, "usr/include")
    return with_blocks(lines)
